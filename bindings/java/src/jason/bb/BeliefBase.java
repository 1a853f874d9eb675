package jason.bb;

import jason.JasonException;
import jason.asSemantics.Agent;
import jason.asSemantics.Unifier;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.Pred;
import jason.asSyntax.PredicateIndicator;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** An agent's facts and rules. Changing them here raises no event. */
public abstract class BeliefBase implements Iterable<Literal> {
  public static final Term ASelf = new Atom("self");
  public static final Term APercept = new Atom("percept");
  public static final Term TSelf = Pred.createSource(ASelf);
  public static final Term TPercept = Pred.createSource(APercept);

  private BeliefBase outer; // The link of a chain that passes its calls on to this one.

  final void follow(BeliefBase link) {
    outer = link;
  }

  /** The one that the agent knows. */
  final BeliefBase outermost() {
    return outer != null ? outer.outermost() : this;
  }

  /** The arguments are those in the project file. */
  public void init(Agent agent, String[] args) {}

  /** The agent has been killed, or the run has ended. */
  public void stop() {}

  /** Puts it first, and gives whether it is new. */
  public boolean add(Literal belief) throws JasonException {
    return false;
  }

  /** Puts it first if the index is zero, and otherwise last. */
  public boolean add(int index, Literal belief) throws JasonException {
    return false;
  }

  public boolean remove(Literal belief) {
    return false;
  }

  @Override
  public abstract Iterator<Literal> iterator();

  /** Null if there are none. */
  public abstract Iterator<Literal> getCandidateBeliefs(PredicateIndicator predicate);

  /** Those with the literal's name and arity, or null if there are none. */
  public Iterator<Literal> getCandidateBeliefs(Literal literal, Unifier unifier) {
    return literal.isVar() ? iterator() : getCandidateBeliefs(literal.getPredicateIndicator());
  }

  /** The belief that is equal but for its annotations, or null. */
  public Literal contains(Literal literal) {
    return all(getCandidateBeliefs(literal.getPredicateIndicator())).stream()
        .filter(literal::equalsAsStructure).findFirst().orElse(null);
  }

  public Iterator<Literal> getPercepts() {
    return all(iterator()).stream().filter(each -> each.hasAnnot(TPercept)).iterator();
  }

  public Set<Atom> getNameSpaces() {
    Set<Atom> namespaces = new LinkedHashSet<>(List.of(Literal.DefaultNS));
    forEach(each -> namespaces.add(each.getNS()));
    return namespaces;
  }

  public int size() {
    return all(iterator()).size();
  }

  public void clear() {
    all(iterator()).forEach(this::remove);
  }

  public boolean abolish(PredicateIndicator predicate) {
    return abolish(predicate.getNS(), predicate);
  }

  public boolean abolish(Atom namespace, PredicateIndicator predicate) {
    List<Literal> gone = all(getCandidateBeliefs(
        new PredicateIndicator(namespace, predicate.getFunctor(), predicate.getArity())));
    gone.forEach(this::remove);
    return !gone.isEmpty();
  }

  /** Jason's agents take this lock. Here none needs to. */
  public Lock getLock() {
    return new ReentrantLock();
  }

  @Override
  public String toString() {
    return all(iterator()).toString();
  }

  private static List<Literal> all(Iterator<Literal> beliefs) {
    List<Literal> all = new ArrayList<>();
    if (beliefs != null) {
      beliefs.forEachRemaining(all::add);
    }
    return all;
  }
}
