package c4jason;

/** The older name. */
public interface ToProlog extends jaca.ToProlog {}
