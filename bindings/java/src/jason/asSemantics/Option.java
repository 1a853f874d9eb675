package jason.asSemantics;

import jason.asSyntax.Plan;
import java.io.Serializable;

/** A plan that applies to an event, with what its trigger and context have bound. */
public class Option implements Serializable {
  private final Plan plan;
  private final Unifier unifier;
  private final Event event;

  public Option(Plan plan, Unifier unifier) {
    this(plan, unifier, null);
  }

  public Option(Plan plan, Unifier unifier, Event event) {
    this.plan = plan;
    this.unifier = unifier;
    this.event = event;
  }

  public Plan getPlan() {
    return plan;
  }

  public Unifier getUnifier() {
    return unifier;
  }

  public Event getEvt() {
    return event;
  }

  @Override
  public String toString() {
    return "(" + plan + "," + unifier + ")";
  }
}
