package jason.asSemantics;

import conatus.bridge.AgentLink;
import conatus.bridge.Engine;
import conatus.bridge.Failure;
import conatus.bridge.Revision;
import jason.JasonException;
import jason.architecture.AgArch;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import jason.runtime.Settings;
import jason.util.RunnableSerializable;
import java.io.Serializable;
import java.util.List;
import java.util.logging.Logger;

/** The way from an action to the parts of its agent. The cycle itself runs in the interpreter. */
public class TransitionSystem implements Serializable {
  private final Agent agent;
  private final Circumstance circumstance;
  private final Settings settings;
  private AgArch architecture;

  /** All but the agent may be null. */
  @SuppressWarnings("this-escape")
  public TransitionSystem(Agent agent, Circumstance circumstance, Settings settings,
      AgArch architecture) {
    this.agent = agent;
    this.circumstance = circumstance != null ? circumstance : new Circumstance();
    this.settings = settings != null ? settings : new Settings();
    this.architecture = architecture != null ? architecture : new AgArch();
    this.circumstance.setTS(this);
    this.architecture.setTS(this);
    agent.setTS(this);
  }

  public Agent getAg() {
    return agent;
  }

  public Circumstance getC() {
    return circumstance;
  }

  public Settings getSettings() {
    return settings;
  }

  /** The first of the chain. */
  public AgArch getAgArch() {
    return architecture.getFirstAgArch();
  }

  public AgArch getUserAgArch() {
    return getAgArch();
  }

  public Logger getLogger() {
    return agent.getLogger();
  }

  public void addGoalListener(GoalListener listener) {
    AgentLink.of(agent).listeners().ofGoals().add(listener);
  }

  public List<GoalListener> getGoalListeners() {
    return AgentLink.of(agent).listeners().ofGoals();
  }

  public boolean hasGoalListener() {
    return !getGoalListeners().isEmpty();
  }

  public boolean removeGoalListener(GoalListener listener) {
    return AgentLink.of(agent).listeners().ofGoals().remove(listener);
  }

  /** Raises the events for what {@link Agent#brf} gave. No intention waits for them. */
  public boolean updateEvents(List<Literal>[] changes, Intention intention) {
    Revision.eventsOf(changes).forEach(each -> updateEvents(new Event(each)));
    return changes != null;
  }

  public void updateEvents(Event event) {
    circumstance.addEvent(event);
  }

  /** Runs the work between rounds. Any thread may call this. */
  public void runAtBeginOfNextCycle(RunnableSerializable work) {
    Engine.later(work);
  }

  public void runAtBeginOfNextCycle(Runnable work) {
    Engine.later(work);
  }

  /** Fails an intention that a Java action has suspended. */
  public boolean generateGoalDeletion(Intention intention, List<Term> annotations, Term reason)
      throws JasonException {
    AgentLink.of(agent).actions().resume(intention, Failure.ofSuspended(annotations));
    return true;
  }

  public boolean generateGoalDeletion(Intention intention, List<Term> annotations)
      throws JasonException {
    return generateGoalDeletion(intention, annotations, null);
  }

  @Override
  public String toString() {
    return "TS of agent " + agent;
  }
}
