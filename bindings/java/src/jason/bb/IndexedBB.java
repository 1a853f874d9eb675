package jason.bb;

import jason.JasonException;
import jason.asSemantics.Agent;
import jason.asSyntax.Literal;
import jason.asSyntax.PredicateIndicator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/** With the argument "price(key, _)", a new price replaces the one that has the same key. */
public class IndexedBB extends ChainBBAdapter {
  private final Map<PredicateIndicator, Literal> patterns = new HashMap<>();

  public IndexedBB() {}

  public IndexedBB(BeliefBase next) {
    super(next);
  }

  @Override
  public void init(Agent agent, String[] args) {
    for (String each : args) {
      Literal pattern = Literal.parseLiteral(each);
      patterns.put(pattern.getPredicateIndicator(), pattern);
    }
  }

  @Override
  public boolean add(Literal belief) throws JasonException {
    removeReplaced(belief);
    return super.add(belief);
  }

  @Override
  public boolean add(int index, Literal belief) throws JasonException {
    removeReplaced(belief);
    return super.add(index, belief);
  }

  private void removeReplaced(Literal belief) {
    Literal pattern = patterns.get(belief.getPredicateIndicator());
    Iterator<Literal> others = pattern != null ? getCandidateBeliefs(belief, null) : null;
    while (others != null && others.hasNext()) {
      if (haveSameKeys(pattern, belief, others.next())) {
        others.remove();
      }
    }
  }

  private static boolean haveSameKeys(Literal pattern, Literal one, Literal other) {
    for (int index = 0; index < pattern.getArity(); index++) {
      if (!pattern.getTerm(index).isVar() && !one.getTerm(index).equals(other.getTerm(index))) {
        return false;
      }
    }
    return true;
  }
}
