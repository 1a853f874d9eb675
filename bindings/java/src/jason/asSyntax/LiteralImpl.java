package jason.asSyntax;

import jason.asSemantics.Unifier;

/** A literal with every part. Where it takes a sign, that is {@link #LPos} or {@link #LNeg}. */
public class LiteralImpl extends Pred {
  private boolean isNegated;

  public LiteralImpl(String functor) {
    super(functor);
  }

  public LiteralImpl(boolean sign, String functor) {
    this(DefaultNS, sign, functor);
  }

  public LiteralImpl(Atom namespace, boolean sign, String functor) {
    super(namespace, functor);
    isNegated = !sign;
  }

  public LiteralImpl(Literal literal) {
    this(!literal.negated(), literal);
  }

  public LiteralImpl(boolean sign, Literal literal) {
    this(literal.getNS(), sign, literal);
  }

  public LiteralImpl(Atom namespace, boolean sign, Literal literal) {
    super(namespace, literal);
    isNegated = !sign;
  }

  LiteralImpl(Atom namespace, Literal literal, Unifier unifier) {
    super(namespace, literal, unifier);
    isNegated = literal.negated();
  }

  @Override
  public boolean canBeAddedInBB() {
    return true;
  }

  @Override
  public boolean negated() {
    return isNegated;
  }

  @Override
  public Literal setNegated(boolean sign) {
    isNegated = !sign;
    return this;
  }

  @Override
  public Term capply(Unifier unifier) {
    return new LiteralImpl(namespaceUnder(unifier), this, unifier);
  }

  @Override
  public Literal cloneNS(Atom namespace) {
    return new LiteralImpl(namespace, this, null);
  }
}
