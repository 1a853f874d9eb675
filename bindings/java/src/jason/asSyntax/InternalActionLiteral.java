package jason.asSyntax;

import jason.asSemantics.Unifier;

/** A call such as {@code .print(X)}, or of a function. */
public class InternalActionLiteral extends Structure {
  public InternalActionLiteral(String functor) {
    super(functor);
  }

  private InternalActionLiteral(Literal call, Unifier unifier) {
    super(DefaultNS, call, unifier);
  }

  @Override
  public InternalActionLiteral clone() {
    return new InternalActionLiteral(this, null);
  }

  @Override
  public Term capply(Unifier unifier) {
    return new InternalActionLiteral(this, unifier);
  }
}
