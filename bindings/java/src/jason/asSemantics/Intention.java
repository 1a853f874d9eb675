package jason.asSemantics;

import conatus.bridge.AgentLink;
import jason.asSyntax.Trigger;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** Stands for one of an agent's intentions. It gives its plans from the innermost. */
public class Intention implements Serializable, Iterable<IntendedMeans> {
  public static final Intention EmptyInt = null;

  private final transient AgentLink agent;
  private final int id;
  private boolean isSuspended;

  public Intention(AgentLink agent, int id) {
    this.agent = agent;
    this.id = id;
  }

  public int getId() {
    return id;
  }

  private List<IntendedMeans> plans() {
    return agent.mind().plansOf(this);
  }

  @Override
  public Iterator<IntendedMeans> iterator() {
    return plans().iterator();
  }

  public int size() {
    return plans().size();
  }

  public boolean isFinished() {
    return size() == 0;
  }

  /** Null once it has ended. */
  public IntendedMeans peek() {
    return plans().stream().findFirst().orElse(null);
  }

  public IntendedMeans getBottom() {
    return plans().stream().reduce((inner, outer) -> outer).orElse(null);
  }

  public boolean isAtomic() {
    return plans().stream().anyMatch(IntendedMeans::isAtomic);
  }

  public boolean hasTrigger(Trigger wanted, Unifier unifier) {
    return plans().stream()
        .anyMatch(plan -> unifier.unifies(wanted, plan.getTrigger()));
  }

  /** Only a mark on this object. It is {@code suspendIntention()} that suspends an intention. */
  public void setSuspended(boolean suspended) {
    isSuspended = suspended;
  }

  public boolean isSuspended() {
    return isSuspended;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Intention intention && agent == intention.agent && id == intention.id;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return "intention " + id;
  }
}
