package jason.asSemantics;

import jason.asSyntax.Term;
import java.io.Serializable;

/** A function that has its class's name, and takes any number of bound arguments. */
public abstract class DefaultArithFunction implements ArithFunction, Serializable {
  @Override
  public String getName() {
    return getClass().getName();
  }

  @Override
  public boolean checkArity(int arity) {
    return true;
  }

  @Override
  public double evaluate(TransitionSystem ts, Term[] args) throws Exception {
    return 0;
  }

  @Override
  public boolean allowUngroundTerms() {
    return false;
  }

  @Override
  public String toString() {
    return "function " + getName();
  }
}
