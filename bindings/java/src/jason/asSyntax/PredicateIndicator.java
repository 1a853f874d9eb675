package jason.asSyntax;

import java.io.Serializable;

/** A namespace, a name and a number of arguments. The name of a negated literal starts with ~. */
public final class PredicateIndicator implements Comparable<PredicateIndicator>, Serializable {
  private final Atom namespace;
  private final String functor;
  private final int arity;

  public PredicateIndicator(String functor, int arity) {
    this(Literal.DefaultNS, functor, arity);
  }

  public PredicateIndicator(Atom namespace, String functor, int arity) {
    this.namespace = namespace;
    this.functor = functor;
    this.arity = arity;
  }

  public String getFunctor() {
    return functor;
  }

  public int getArity() {
    return arity;
  }

  public Atom getNS() {
    return namespace;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PredicateIndicator indicator && compareTo(indicator) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * functor.hashCode() + arity;
  }

  @Override
  public int compareTo(PredicateIndicator other) {
    int order = namespace.getFunctor().compareTo(other.namespace.getFunctor());
    order = order != 0 ? order : functor.compareTo(other.functor);
    return order != 0 ? order : Integer.compare(arity, other.arity);
  }

  @Override
  public String toString() {
    return (namespace.equals(Literal.DefaultNS) ? "" : namespace + "::") + functor + "/" + arity;
  }
}
