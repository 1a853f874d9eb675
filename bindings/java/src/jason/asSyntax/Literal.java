package jason.asSyntax;

import conatus.bridge.Mind;
import conatus.bridge.Output;
import conatus.syntax.Parser;
import jason.JasonException;
import jason.asSemantics.Agent;
import jason.asSemantics.Unifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Such as {@code ns::~at(3, 4)[source(radar)]}. Its subclasses each add a part: {@link Atom} the
 * name, {@link Structure} the arguments, {@link Pred} the annotations, and {@link LiteralImpl} the
 * negation. Changing a part that a class does not have gives a warning.
 */
public abstract class Literal extends DefaultTerm implements LogicalFormula {
  public static final boolean LPos = true;
  public static final boolean LNeg = false;
  public static final Atom DefaultNS = new Atom((Atom) null, "default");
  public static final Literal LTrue = new Atom("true");
  public static final Literal LFalse = new Atom("false");

  /** Ignores what follows the literal. Gives null, and a warning, if there is none. */
  public static Literal parseLiteral(String text) {
    return Parser.readLeniently(text, "a literal", Parser::wholeLiteral);
  }

  /** The inverse of {@link #getAsListOfTerms}. The namespace may be left out. */
  public static Literal newFromListOfTerms(ListTerm parts) throws JasonException {
    int first = parts.size() == 4 ? 1 : 0;
    try {
      Literal name = (Literal) parts.get(first);
      Atom namespace = first == 1 ? (Atom) parts.get(0) : DefaultNS;
      return new LiteralImpl(namespace, !name.negated(), name.getFunctor())
          .addTerms((ListTerm) parts.get(first + 1)).addAnnots((ListTerm) parts.get(first + 2));
    } catch (ClassCastException | NullPointerException e) {
      throw new JasonException("cannot make a literal of " + parts, e);
    }
  }

  public abstract String getFunctor();

  public abstract Atom getNS();

  public Literal copy() {
    return (Literal) clone();
  }

  public Literal newFunctor(String functor) {
    Literal renamed = new LiteralImpl(getNS(), !negated(), functor);
    return renamed.addTerms(copy().arguments()).setAnnots(copy().getAnnots());
  }

  /** This, if it can take every part; otherwise a copy that can. */
  public Literal forceFullLiteralImpl() {
    return this instanceof LiteralImpl || isInternalAction() ? this : new LiteralImpl(this);
  }

  /** Whether it has no annotations, no negation, and no namespace but the default. */
  public final boolean isPlain() {
    return !negated() && getAnnots() == null
        && (getNS() == DefaultNS || getNS().getFunctor().equals(DefaultNS.getFunctor()));
  }

  public boolean subjectToBUF() {
    return true;
  }

  public boolean canBeAddedInBB() {
    return false;
  }

  public PredicateIndicator getPredicateIndicator() {
    return new PredicateIndicator(getNS(), (negated() ? "~" : "") + getFunctor(), getArity());
  }

  /** [Namespace, Name, Arguments, Annotations] */
  public ListTerm getAsListOfTerms() {
    return ASSyntax.createList(getNS(), new LiteralImpl(!negated(), getFunctor()),
        ASSyntax.createList(arguments()), ASSyntax.createList(annotations()));
  }

  @Override
  public Iterator<Unifier> logicalConsequence(Agent agent, Unifier unifier) {
    return Mind.of(agent).solve(this, unifier, Integer.MAX_VALUE).iterator();
  }

  /** Equal but for the annotations. */
  public boolean equalsAsStructure(Object other) {
    return other instanceof Literal literal && getFunctor().equals(literal.getFunctor())
        && negated() == literal.negated() && isVar() == literal.isVar()
        && isList() == literal.isList() && arguments().equals(literal.arguments())
        && (getNS() == literal.getNS()
            || getNS().getFunctor().equals(literal.getNS().getFunctor()));
  }

  /** Null if it can have none, or has never had any. */
  public List<Term> getTerms() {
    return List.of();
  }

  public int getArity() {
    return arguments().size();
  }

  public boolean hasTerm() {
    return getArity() > 0;
  }

  /** Null for an atom. */
  public Term getTerm(int index) {
    return null;
  }

  public Term[] getTermsArray() {
    return arguments().toArray(new Term[getArity()]);
  }

  public void addTerm(Term term) {
    refuse("arguments");
  }

  public void setTerm(int index, Term term) {
    refuse("arguments");
  }

  public void delTerm(int index) {
    refuse("arguments");
  }

  public Literal setTerms(List<Term> terms) {
    return refuse("arguments");
  }

  public Literal addTerms(Term... terms) {
    return addTerms(Arrays.asList(terms));
  }

  public Literal addTerms(List<Term> terms) {
    terms.forEach(this::addTerm);
    return this;
  }

  public boolean negated() {
    return false;
  }

  /** Takes {@link #LPos} or {@link #LNeg}. */
  public Literal setNegated(boolean sign) {
    return refuse("negation");
  }

  /** In order, and each only once. Null if there are none. */
  public ListTerm getAnnots() {
    return null;
  }

  public ListTerm getAnnots(String functor) {
    ListTerm named = new ListTermImpl();
    for (Term each : annotations()) {
      if (each.isLiteral() && ((Literal) each).getFunctor().equals(functor)) {
        named.append(each);
      }
    }
    return named;
  }

  /** Null if there is none. */
  public Literal getAnnot(String functor) {
    return (Literal) getAnnots(functor).getTerm();
  }

  public boolean hasAnnot() {
    return !annotations().isEmpty();
  }

  public boolean hasAnnot(Term annotation) {
    return annotations().contains(annotation);
  }

  public boolean hasSubsetAnnot(Literal other) {
    return other.annotations().containsAll(annotations());
  }

  public boolean hasSubsetAnnot(Literal other, Unifier unifier) {
    return unifier.unifies(new Pred("a").setAnnots(getAnnots()),
        new Pred("a").setAnnots(other.getAnnots()));
  }

  public Literal setAnnots(ListTerm annotations) {
    return annotations == null || annotations.isEmpty() ? this : refuse("annotations");
  }

  /** Gives whether it is new. */
  public boolean addAnnot(Term annotation) {
    refuse("annotations");
    return false;
  }

  public Literal addAnnots(Term... annotations) {
    return addAnnots(Arrays.asList(annotations));
  }

  public Literal addAnnots(List<Term> annotations) {
    if (annotations != null) {
      annotations.forEach(this::addAnnot);
    }
    return this;
  }

  /** Moves the other's annotations here. It keeps only those that were new. */
  public boolean importAnnots(Literal other) {
    return other.hasAnnot() && !other.setAnnots(ASSyntax.createList(
        other.annotations().stream().filter(this::addAnnot).toList())).annotations().isEmpty();
  }

  public boolean delAnnot(Term annotation) {
    return hasAnnot() && getAnnots().remove(annotation);
  }

  public boolean delAnnots(List<Term> annotations) {
    return hasAnnot() && annotations != null && getAnnots().removeAll(annotations);
  }

  public boolean delAnnots() {
    boolean hadAny = hasAnnot();
    clearAnnots();
    return hadAny;
  }

  public Literal clearAnnots() {
    return setAnnots(null);
  }

  public ListTerm getSources() {
    ListTerm sources = new ListTermImpl();
    for (Term each : getAnnots("source")) {
      sources.addAll(((Literal) each).arguments());
    }
    return sources;
  }

  public boolean hasSource() {
    return getAnnot("source") != null;
  }

  public boolean hasSource(Term source) {
    return hasAnnot(Pred.createSource(source));
  }

  public Literal addSource(Term source) {
    addAnnot(Pred.createSource(source));
    return this;
  }

  public boolean delSource(Term source) {
    return delAnnot(Pred.createSource(source));
  }

  public void delSources() {
    delAnnots(getAnnots("source"));
  }

  public Literal noSource() {
    delSources();
    return this;
  }

  public List<VarTerm> getSingletonVars() {
    Map<VarTerm, Integer> counts = new LinkedHashMap<>();
    countVars(counts);
    counts.entrySet().removeIf(each -> each.getValue() > 1 || each.getKey().isUnnamedVar());
    return new ArrayList<>(counts.keySet());
  }

  /** Replaces every argument by a new variable. */
  public void makeTermsAnnon() {
    for (int index = 0; index < getArity(); index++) {
      setTerm(index, new UnnamedVar());
    }
  }

  public Literal makeVarsAnnon() {
    return makeVarsAnnon(new Unifier());
  }

  /** Replaces each variable by a new one, and records that in {@code renaming}. */
  public Literal makeVarsAnnon(Unifier renaming) {
    Map<VarTerm, Integer> variables = new LinkedHashMap<>();
    countVars(variables);
    for (VarTerm each : variables.keySet()) {
      if (renaming.deref(each).equals(each) && renaming.get(each) == null) {
        renaming.bind(each, new UnnamedVar());
      }
    }
    for (int index = 0; index < getArity(); index++) {
      setTerm(index, getTerm(index).capply(renaming));
    }
    return hasAnnot() ? setAnnots((ListTerm) getAnnots().capply(renaming)) : this;
  }

  /** The arguments, and never null. */
  final List<Term> arguments() {
    List<Term> terms = getTerms();
    return terms != null ? terms : List.of();
  }

  /** The annotations, and never null. */
  final List<Term> annotations() {
    ListTerm all = getAnnots();
    return all != null ? all : List.of();
  }

  private Literal refuse(String part) {
    Output.warnAtCaller(this + " is of the class " + getClass().getSimpleName() + ", whose " + part
        + " cannot be changed; make it with ASSyntax.createLiteral");
    return this;
  }
}
