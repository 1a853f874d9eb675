package jason.asSyntax;

import conatus.syntax.Parser;
import jason.asSemantics.Unifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A name with arguments. Its {@code equals} ignores the other's annotations. */
public class Structure extends Atom {
  protected static final List<Term> emptyTermList = List.of();
  protected static final Term[] emptyTermArray = {};

  private List<Term> terms;

  public Structure(String functor) {
    super(functor);
  }

  public Structure(String functor, int capacity) {
    super(functor);
    terms = new ArrayList<>(capacity);
  }

  public Structure(Atom namespace, String functor) {
    super(namespace, functor);
  }

  public Structure(Literal literal) {
    this(literal.getNS(), literal, null);
  }

  public Structure(Atom namespace, Literal literal) {
    this(namespace, literal, null);
  }

  /** A copy with the bindings applied. */
  Structure(Atom namespace, Literal literal, Unifier unifier) {
    super(namespace, literal.getFunctor());
    if (literal.hasTerm()) {
      terms = new ArrayList<>(literal.getArity());
      for (Term each : literal.getTerms()) {
        terms.add(copyOf(each, unifier));
      }
    }
  }

  /** Gives null, and a warning, if the text is no structure. */
  public static Structure parse(String text) {
    return Parser.readLeniently(text, "a structure", Parser::structure);
  }

  /** With no unifier, arithmetic is left undone too. */
  static Term copyOf(Term term, Unifier unifier) {
    return unifier != null ? term.capply(unifier) : term.clone();
  }

  @Override
  public List<Term> getTerms() {
    return terms;
  }

  @Override
  public Term getTerm(int index) {
    return hasTerm() ? getTerms().get(index) : null;
  }

  public int getTermsSize() {
    return getArity();
  }

  public boolean isUnary() {
    return getArity() == 1;
  }

  @Override
  public void addTerm(Term term) {
    if (term == null) {
      return;
    }
    if (terms == null) {
      terms = new ArrayList<>(4);
    }
    terms.add(term);
  }

  @Override
  public void setTerm(int index, Term term) {
    terms.set(index, term);
  }

  @Override
  public void delTerm(int index) {
    terms.remove(index);
  }

  @Override
  public Literal setTerms(List<Term> all) {
    terms = all;
    return this;
  }

  @Override
  public boolean isGround() {
    for (Term each : arguments()) {
      if (!each.isGround()) {
        return false;
      }
    }
    return getAnnots() == null || getAnnots().isGround();
  }

  @Override
  public void countVars(Map<VarTerm, Integer> counts) {
    for (Term each : arguments()) {
      each.countVars(counts);
    }
    if (getAnnots() != null) {
      getAnnots().countVars(counts);
    }
  }

  @Override
  public Term clone() {
    return capply(null);
  }

  @Override
  public Term capply(Unifier unifier) {
    return new Structure(namespaceUnder(unifier), this, unifier);
  }

  @Override
  public Literal cloneNS(Atom namespace) {
    return new Structure(namespace, this);
  }

  @Override
  public boolean equals(Object other) {
    return this == other || equalsAsStructure(other);
  }

  @Override
  public int hashCode() {
    return calcHashCode();
  }

  @Override
  protected int calcHashCode() {
    int hash = super.calcHashCode();
    for (Term each : arguments()) {
      hash = 31 * hash + each.hashCode();
    }
    return hash;
  }
}
