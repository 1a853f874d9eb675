package jaca;

/** An object that agents see as the term that it spells. */
public interface ToProlog {
  String getAsPrologStr();
}
