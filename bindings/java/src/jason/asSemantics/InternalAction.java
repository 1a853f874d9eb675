package jason.asSemantics;

import jason.asSyntax.Literal;
import jason.asSyntax.Term;

/** A class {@code pkg.name} is the action {@code pkg.name}. Each agent has its own instance. */
public interface InternalAction {
  /** Asked after {@link #execute}. If so, the intention waits until Java resumes it. */
  boolean suspendIntention();

  boolean canBeUsedInContext();

  /** The call already has its bindings applied. */
  Term[] prepareArguments(Literal call, Unifier unifier);

  /** Binds through {@code unifier}. Gives a Boolean, or an Iterator with a Unifier per answer. */
  Object execute(TransitionSystem ts, Unifier unifier, Term[] args) throws Exception;

  /** The agent has ended. */
  void destroy() throws Exception;
}
