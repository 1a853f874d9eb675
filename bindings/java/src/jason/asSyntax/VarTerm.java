package jason.asSyntax;

import conatus.syntax.Parser;
import jason.NoValueException;
import jason.asSemantics.Unifier;
import java.util.Map;

/**
 * A variable. Two of one name are the same. Code may cast it to a number or a list; it then has no
 * value, and no items.
 */
public class VarTerm extends LiteralImpl implements NumberTerm, CellList {
  public VarTerm(String name) {
    super(name);
  }

  public VarTerm(Atom namespace, String name) {
    super(namespace, LPos, name);
  }

  /** Gives null, and a warning, if the text is no variable. */
  public static VarTerm parseVar(String text) {
    return Parser.readLeniently(text, "a variable", parser -> parser.formula(VarTerm.class));
  }

  /** An {@link UnnamedVar} if the name starts with _, and a new one if that is all. */
  public static VarTerm named(Atom namespace, String name) {
    return name.startsWith("_") ? new UnnamedVar(namespace, name) : new VarTerm(namespace, name);
  }

  @Override
  public boolean isGround() {
    return false;
  }

  @Override
  public boolean canBeAddedInBB() {
    return false;
  }

  @Override
  public boolean isTail() {
    return false;
  }

  @Override
  public void countVars(Map<VarTerm, Integer> counts) {
    counts.merge(this, 1, Integer::sum);
    super.countVars(counts);
  }

  @Override
  public Term capply(Unifier unifier) {
    Term value = unifier != null ? unifier.get(this) : null;
    if (value == null) {
      String name = (unifier != null ? unifier.deref(this) : this).getFunctor();
      return decorate(named(namespaceUnder(unifier), name), unifier);
    }
    value = value.capply(unifier);
    if (isPlain() || !value.isLiteral()) {
      return value;
    }
    Literal literal = ((Literal) value).forceFullLiteralImpl();
    return decorate(getNS() == DefaultNS ? literal : (Literal) literal.cloneNS(
        namespaceUnder(unifier)), unifier);
  }

  private Literal decorate(Literal literal, Unifier unifier) {
    if (getAnnots() != null) {
      ListTerm all = (ListTerm) copyOf(getAnnots(), unifier);
      all.addAll(literal.annotations());
      literal.setAnnots(all);
    }
    return negated() ? literal.setNegated(LNeg) : literal;
  }

  @Override
  public Literal cloneNS(Atom namespace) {
    return decorate(named(namespace, getFunctor()), null);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof VarTerm variable && getFunctor().equals(variable.getFunctor());
  }

  @Override
  public int hashCode() {
    return getFunctor().hashCode();
  }

  @Override
  public double solve() throws NoValueException {
    throw new NoValueException(this + " has no value");
  }

  @Override
  public Term getTerm() {
    return null;
  }

  @Override
  public ListTerm getNext() {
    return null;
  }

  @Override
  public VarTerm getTail() {
    return null;
  }

  @Override
  public ListTerm getLast() {
    return this;
  }

  @Override
  public void setTerm(Term item) {
    throw notList();
  }

  @Override
  public void setNext(Term rest) {
    throw notList();
  }

  @Override
  public void setTail(VarTerm tail) {
    throw notList();
  }

  @Override
  public ListTerm append(Term item) {
    throw notList();
  }

  @Override
  public ListTerm insert(Term item) {
    throw notList();
  }

  @Override
  public void clear() {}

  private UnsupportedOperationException notList() {
    return new UnsupportedOperationException(this + " is unbound, so it is no list to change");
  }
}
