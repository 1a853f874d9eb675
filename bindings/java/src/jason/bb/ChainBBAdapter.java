package jason.bb;

import conatus.bridge.Overrides;
import jason.JasonException;
import jason.asSemantics.Agent;
import jason.asSyntax.Literal;
import jason.asSyntax.PredicateIndicator;
import java.util.Iterator;

/** A link that passes each call on. The last in a chain is a {@link DefaultBeliefBase}. */
public abstract class ChainBBAdapter extends BeliefBase {
  protected BeliefBase nextBB;

  public ChainBBAdapter() {
    this(new DefaultBeliefBase());
  }

  @SuppressWarnings("this-escape")
  public ChainBBAdapter(BeliefBase next) {
    setNext(next);
  }

  /** It must leave the keeping of beliefs to the last link, since queries go straight there. */
  public void setNext(BeliefBase next) {
    Class<?> base = next instanceof ChainBBAdapter ? ChainBBAdapter.class : DefaultBeliefBase.class;
    if (!base.isInstance(next)
        || Overrides.QUERIES.stream().anyMatch(each -> Overrides.any(next, base, each))) {
      throw new UnsupportedOperationException(next.getClass().getName()
          + " answers queries itself, so it cannot be part of a chain of belief bases");
    }
    next.follow(this);
    nextBB = next;
  }

  /** Null if the next is the last. */
  public ChainBBAdapter getNextAdapter() {
    return nextBB instanceof ChainBBAdapter adapter ? adapter : null;
  }

  public BeliefBase getLastBB() {
    return nextBB instanceof ChainBBAdapter adapter ? adapter.getLastBB() : nextBB;
  }

  @Override
  public void init(Agent agent, String[] args) {
    nextBB.init(agent, args);
  }

  @Override
  public void stop() {
    nextBB.stop();
  }

  @Override
  public boolean add(Literal belief) throws JasonException {
    return nextBB.add(belief);
  }

  @Override
  public boolean add(int index, Literal belief) throws JasonException {
    return nextBB.add(index, belief);
  }

  @Override
  public boolean remove(Literal belief) {
    return nextBB.remove(belief);
  }

  @Override
  public Iterator<Literal> iterator() {
    return nextBB.iterator();
  }

  @Override
  public Iterator<Literal> getCandidateBeliefs(PredicateIndicator predicate) {
    return nextBB.getCandidateBeliefs(predicate);
  }
}
