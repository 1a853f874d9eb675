package jason.asSyntax;

import jason.asSemantics.Agent;
import jason.asSemantics.Unifier;
import java.util.Iterator;

/** What can be asked of an agent's beliefs. */
public interface LogicalFormula extends Term {
  /** Each answer is a copy of {@code unifier} with more bindings. */
  Iterator<Unifier> logicalConsequence(Agent agent, Unifier unifier);
}
