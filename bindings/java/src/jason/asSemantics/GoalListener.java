package jason.asSemantics;

import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import java.io.Serializable;

/** Hears how an agent's goals get on, at the end of each cycle. */
public interface GoalListener extends Serializable {
  /** Those that meta events name. */
  enum GoalStates {
    pending, executing, suspended, resumed, waiting, achieved, dropped, failed, finished
  }

  default void goalStarted(Event goal) {}

  /** The result is achieved or dropped. */
  default void goalFinished(Trigger goal, GoalStates result) {}

  default void goalFailed(Trigger goal, Term reason) {}

  default void goalSuspended(Trigger goal, Term reason) {}

  default void goalWaiting(Trigger goal, Term reason) {}

  default void goalResumed(Trigger goal, Term reason) {}

  default void goalExecuting(Trigger goal, Term reason) {}
}
