package jason.asSyntax;

import conatus.syntax.Parser;
import jason.asSemantics.Unifier;
import java.util.TreeSet;

/** A structure with annotations. */
public class Pred extends Structure {
  private ListTerm annotations;

  public Pred(String functor) {
    super(functor);
  }

  public Pred(String functor, int capacity) {
    super(functor, capacity);
  }

  public Pred(Atom namespace, String functor) {
    super(namespace, functor);
  }

  public Pred(Literal literal) {
    this(literal.getNS(), literal, null);
  }

  public Pred(Atom namespace, Literal literal) {
    this(namespace, literal, null);
  }

  Pred(Atom namespace, Literal literal, Unifier unifier) {
    super(namespace, literal, unifier);
    if (literal.getAnnots() != null) {
      annotations = asSet((ListTerm) copyOf(literal.getAnnots(), unifier));
    }
  }

  /** Gives null, and a warning, if the text is no literal. */
  public static Pred parsePred(String text) {
    return Parser.readLeniently(text, "a literal", parser -> new Pred(parser.wholeLiteral()));
  }

  public static Pred createSource(Term source) {
    Pred annotation = new Pred("source", 1);
    annotation.addTerm(source);
    return annotation;
  }

  private static ListTerm asSet(ListTerm terms) {
    ListTerm set = ListTermImpl.of(new TreeSet<>(terms.getAsList()), null);
    if (terms.getTail() != null) {
      set.setTail(terms.getTail());
    }
    return set;
  }

  @Override
  public ListTerm getAnnots() {
    return annotations;
  }

  @Override
  public Literal setAnnots(ListTerm all) {
    annotations = all == null || all.isEmpty() && !all.isTail() ? null : asSet(all);
    return this;
  }

  @Override
  public boolean addAnnot(Term annotation) {
    if (annotation == null || hasAnnot(annotation)) {
      return false;
    }
    if (annotations == null) {
      annotations = new ListTermImpl();
    }
    int index = 0;
    for (Term each : annotations) {
      index += each.compareTo(annotation) < 0 ? 1 : 0;
    }
    annotations.add(index, annotation);
    return true;
  }

  /** Without the annotations. */
  public String toStringAsTerm() {
    return new Structure(this).toString();
  }

  @Override
  public Term capply(Unifier unifier) {
    return new Pred(namespaceUnder(unifier), this, unifier);
  }

  @Override
  public Literal cloneNS(Atom namespace) {
    return new Pred(namespace, this);
  }

  @Override
  public boolean equals(Object other) {
    return this == other || equalsAsStructure(other) && hasSubsetAnnot((Literal) other)
        && ((Literal) other).hasSubsetAnnot(this);
  }

  @Override
  public int hashCode() {
    return calcHashCode();
  }
}
