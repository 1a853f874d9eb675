package jason.asSemantics;

import conatus.bridge.AgentLink;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;

/** An agent's events, intentions and mail. Any thread may use it. */
public class Circumstance implements Serializable {
  private final Map<String, Intention> pending = new ConcurrentHashMap<>();
  private transient TransitionSystem ts;

  public void setTS(TransitionSystem owner) {
    ts = owner;
  }

  private AgentLink agent() {
    return AgentLink.of(ts != null ? ts.getAg() : null);
  }

  /** Drops every event, intention and message. */
  public void create() {
    agent().mind().run(".drop_all_desires");
    getMailBox().clear();
    pending.clear();
  }

  /** {@code intention} must be null. */
  public Event addAchvGoal(Literal goal, Intention intention) {
    Event event =
        new Event(new Trigger(Trigger.TEOperator.add, Trigger.TEType.achieve, goal), intention);
    addEvent(event);
    return event;
  }

  public void addExternalEv(Trigger trigger) {
    addEvent(new Event(trigger));
  }

  /** It must have no intention. */
  public void addEvent(Event event) {
    if (event.isInternal()) {
      throw new UnsupportedOperationException(
          "Circumstance.addEvent cannot add an event to an intention; give null instead");
    }
    agent().mind().addEvent(event.getTrigger());
  }

  /** A copy, which cannot be changed. */
  public Queue<Event> getEvents() {
    return new FixedQueue<>(agent().mind().events());
  }

  public Iterator<Event> getEventsPlusAtomic() {
    return getEvents().iterator();
  }

  public boolean hasEvent() {
    return !getEvents().isEmpty();
  }

  public void clearEvents() {
    agent().mind().run(".drop_all_events");
  }

  /** Mail waits here only in an agent with its own architecture, socAcc or selectMessage. */
  public Queue<Message> getMailBox() {
    return agent().mailbox();
  }

  public void addMsg(Message message) {
    getMailBox().add(message);
  }

  public boolean hasMsg() {
    return !getMailBox().isEmpty();
  }

  public void addEventListener(CircumstanceListener listener) {
    agent().listeners().ofIntentions().add(listener);
  }

  public void removeEventListener(CircumstanceListener listener) {
    agent().listeners().ofIntentions().remove(listener);
  }

  /** That of the action that is being called. */
  public Intention getSelectedIntention() {
    return agent().actions().callingIntention();
  }

  public Iterator<Intention> getAllIntentions() {
    return agent().mind().intentions().iterator();
  }

  /** The pending intentions are those that Java has put aside, under keys of its own. */
  public Map<String, Intention> getPendingIntentions() {
    return pending;
  }

  public boolean hasPendingIntention() {
    return !pending.isEmpty();
  }

  public void addPendingIntention(String key, Intention intention) {
    pending.put(key, intention);
  }

  public void addPendingIntention(String key, Term reason, Intention intention, boolean suspends) {
    addPendingIntention(key, intention);
  }

  public Intention removePendingIntention(String key) {
    return pending.remove(key);
  }

  public String getPendingIntentionKey(Intention intention) {
    return pending.entrySet().stream().filter(each -> each.getValue().equals(intention))
        .map(Map.Entry::getKey).findFirst().orElse(null);
  }

  /** For one that a Java action has suspended. It goes on after that action. */
  public void resumeIntention(Intention intention, Term reason) {
    agent().actions().resume(intention, null);
  }

  public void resumeIntention(Intention intention) {
    resumeIntention(intention, null);
  }

  public void addRunningIntention(Intention intention) {
    resumeIntention(intention, null);
  }
}
