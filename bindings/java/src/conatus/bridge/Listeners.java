package conatus.bridge;

import jason.asSemantics.CircumstanceListener;
import jason.asSemantics.Event;
import jason.asSemantics.GoalListener;
import jason.asSemantics.Intention;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Those that listen to one agent. */
public final class Listeners {
  private final AgentLink agent;
  private final List<GoalListener> ofGoals = new CopyOnWriteArrayList<>();
  private final List<CircumstanceListener> ofIntentions = new CopyOnWriteArrayList<>();
  private int lastId;
  private List<Intention> intentions = List.of();

  Listeners(AgentLink agent) {
    this.agent = agent;
  }

  public List<GoalListener> ofGoals() {
    return ofGoals;
  }

  public List<CircumstanceListener> ofIntentions() {
    return ofIntentions;
  }

  void tell(Event goal, GoalListener.GoalStates state, Term reason) {
    for (GoalListener each : ofGoals) {
      switch (state) {
        case pending -> each.goalStarted(goal);
        case executing -> each.goalExecuting(goal.getTrigger(), reason);
        case suspended -> each.goalSuspended(goal.getTrigger(), reason);
        case resumed -> each.goalResumed(goal.getTrigger(), reason);
        case waiting -> each.goalWaiting(goal.getTrigger(), reason);
        case failed -> each.goalFailed(goal.getTrigger(), reason);
        case achieved, dropped -> each.goalFinished(goal.getTrigger(), state);
        default -> { } // One of the last two has come just before.
      }
    }
  }

  /** Ids rise by one, so a gap is an intention that began and ended within the cycle. */
  void compareIntentions() {
    if (ofIntentions.isEmpty()) {
      return;
    }
    List<Intention> now = agent.mind().intentions();
    List<Intention> gone = new ArrayList<>(intentions);
    while (lastId < agent.mind().lastIntention()) {
      Intention added = agent.intention(++lastId);
      gone.add(added);
      ofIntentions.forEach(each -> each.intentionAdded(added));
    }
    gone.removeAll(new HashSet<>(now));
    intentions = now;
    gone.forEach(ended -> ofIntentions.forEach(each -> each.intentionDropped(ended)));
  }
}
