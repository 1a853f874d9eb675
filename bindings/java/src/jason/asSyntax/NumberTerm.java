package jason.asSyntax;

import jason.NoValueException;

/** A number, or what may become one: an expression or a variable. */
public interface NumberTerm extends Term {
  double solve() throws NoValueException;
}
