package jason.bb;

import conatus.bridge.Mind;
import jason.JasonException;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.PredicateIndicator;
import jason.asSyntax.UnnamedVar;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;

/**
 * The beliefs that the interpreter keeps for an agent. What it gives are copies. A subclass may
 * override {@code add} and {@code remove}, and then sees every change.
 */
public class DefaultBeliefBase extends BeliefBase implements Serializable {
  @Override
  public boolean add(Literal belief) throws JasonException {
    return add(belief, false);
  }

  @Override
  public boolean add(int index, Literal belief) throws JasonException {
    return add(belief, index != 0);
  }

  protected boolean add(Literal belief, boolean atEnd) throws JasonException {
    return Mind.of(outermost()).storeBelief(belief, !atEnd);
  }

  @Override
  public boolean remove(Literal belief) {
    return Mind.of(outermost()).eraseBelief(belief);
  }

  @Override
  public Iterator<Literal> iterator() {
    return over(Mind.of(outermost()).beliefs(new UnnamedVar()));
  }

  @Override
  public Iterator<Literal> getCandidateBeliefs(PredicateIndicator predicate) {
    boolean isNegated = predicate.getFunctor().startsWith("~");
    Literal pattern = new LiteralImpl(predicate.getNS(), !isNegated,
        predicate.getFunctor().substring(isNegated ? 1 : 0));
    while (pattern.getArity() < predicate.getArity()) {
      pattern.addTerm(new UnnamedVar());
    }
    List<Literal> found = Mind.of(outermost()).beliefs(pattern);
    return found.isEmpty() ? null : over(found);
  }

  private Iterator<Literal> over(List<Literal> beliefs) {
    return new AbstractList<Literal>() {
      @Override
      public Literal get(int index) {
        return beliefs.get(index);
      }

      @Override
      public int size() {
        return beliefs.size();
      }

      @Override
      public Literal remove(int index) {
        DefaultBeliefBase.this.remove(beliefs.get(index));
        return beliefs.remove(index);
      }
    }.iterator();
  }
}
