package jason.asSyntax;

/** A string. Its {@code toString} has quotes. */
public interface StringTerm extends Term {
  String getString();

  int length();
}
