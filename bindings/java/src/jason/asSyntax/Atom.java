package jason.asSyntax;

import conatus.syntax.Printer;
import jason.asSemantics.Unifier;

/** A name, in a namespace. It cannot be changed. */
public class Atom extends Literal {
  private final Atom namespace; // Null for the default one.
  private final String functor;

  public Atom(String functor) {
    this((Atom) null, functor);
  }

  public Atom(Literal literal) {
    this(literal.getNS(), literal.getFunctor());
  }

  public Atom(Atom namespace, Literal literal) {
    this(namespace, literal.getFunctor());
  }

  protected Atom(Atom namespace, String functor) {
    this.namespace = namespace;
    this.functor = String.valueOf(functor);
  }

  @Override
  public String getFunctor() {
    return functor;
  }

  @Override
  public Atom getNS() {
    return namespace != null ? namespace : DefaultNS;
  }

  @Override
  public Term clone() {
    return this;
  }

  @Override
  public Term capply(Unifier unifier) {
    return getNS().isVar() ? new Atom(namespaceUnder(unifier), functor) : this;
  }

  final Atom namespaceUnder(Unifier unifier) {
    return getNS().isVar() && getNS().capply(unifier) instanceof Atom bound ? bound : getNS();
  }

  @Override
  public Literal cloneNS(Atom space) {
    return new Atom(space, functor);
  }

  @Override
  public boolean equals(Object other) {
    return this == other || equalsAsStructure(other) && !((Literal) other).hasAnnot();
  }

  @Override
  public int hashCode() {
    return calcHashCode();
  }

  @Override
  protected int calcHashCode() {
    return functor.hashCode();
  }

  @Override
  public String toString() {
    return getClass() == Atom.class && getNS() == DefaultNS ? functor : Printer.show(this);
  }
}
