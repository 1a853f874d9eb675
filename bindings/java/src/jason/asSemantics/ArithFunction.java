package jason.asSemantics;

import jason.asSyntax.Term;

/** A function, for a source that has <code>{register_function("Class")}</code>. */
public interface ArithFunction {
  String getName();

  double evaluate(TransitionSystem ts, Term[] args) throws Exception;

  boolean checkArity(int arity);

  boolean allowUngroundTerms();
}
