package jason.asSemantics;

import jason.asSyntax.Trigger;
import java.io.Serializable;
import java.util.Objects;

/** A trigger, and the intention that waits for it, if there is one. */
public class Event implements Serializable {
  private final Trigger trigger;
  private final Intention intention;

  public Event(Trigger trigger) {
    this(trigger, null);
  }

  public Event(Trigger trigger, Intention intention) {
    this.trigger = trigger;
    this.intention = intention;
  }

  public Trigger getTrigger() {
    return trigger;
  }

  public Intention getIntention() {
    return intention;
  }

  public boolean isExternal() {
    return intention == null;
  }

  public boolean isInternal() {
    return intention != null;
  }

  public boolean isAtomic() {
    return intention != null && intention.isAtomic();
  }

  public boolean sameTE(Object other) {
    return trigger.equals(other);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Event event && trigger.equals(event.trigger)
        && Objects.equals(intention, event.intention);
  }

  @Override
  public int hashCode() {
    return trigger.hashCode();
  }

  @Override
  public String toString() {
    return intention == null ? trigger.toString() : trigger + "\n" + intention;
  }
}
