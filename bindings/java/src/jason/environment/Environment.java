package jason.environment;

import conatus.bridge.Failure;
import conatus.bridge.PerceptStore;
import conatus.bridge.Ticket;
import conatus.bridge.Workers;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.logging.Logger;

/**
 * The world around the agents: percepts for everyone, percepts for each, and actions. Any thread
 * may change percepts. Agents hear only of what differs once that thread has finished.
 */
public class Environment {
  protected List<Literal> percepts;
  protected Map<String, List<Literal>> agPercepts;
  protected boolean isRunning = true;
  protected ExecutorService executor;

  @SuppressWarnings("this-escape")
  private final PerceptStore store = PerceptStore.makeFor(this);
  private EnvironmentInfraTier infrastructure;

  public Environment() {
    this(4);
  }

  /** That many actions may be under way at once. */
  public Environment(int threads) {
    percepts = store.common();
    agPercepts = store.byAgent();
    executor = Workers.limited(threads);
  }

  /** Called before there are agents, with the project's arguments unquoted. */
  public void init(String[] args) {}

  /** Called once the agents have stopped. */
  public void stop() {
    isRunning = false;
    executor.shutdown();
  }

  public boolean isRunning() {
    return isRunning;
  }

  public EnvironmentInfraTier getEnvironmentInfraTier() {
    return infrastructure;
  }

  public void setEnvironmentInfraTier(EnvironmentInfraTier infrastructure) {
    this.infrastructure = infrastructure;
  }

  public Logger getLogger() {
    return Logger.getLogger(Environment.class.getName());
  }

  /** Says that this thread has finished changing percepts. It is never needed. */
  public void informAgsEnvironmentChanged(String... agents) {
    if (infrastructure != null) {
      infrastructure.informAgsEnvironmentChanged(agents);
    }
  }

  public void informAgsEnvironmentChanged(Collection<String> agents) {
    informAgsEnvironmentChanged(agents != null ? agents.toArray(new String[0]) : new String[0]);
  }

  /** The common percepts and then the agent's own, or null if it has been given these already. */
  public Collection<Literal> getPercepts(String agent) {
    return store.readIfChanged(agent);
  }

  /** As they are now, even in the middle of a change. */
  public List<Literal> consultPercepts(String agent) {
    List<Literal> all = new ArrayList<>(Arrays.asList(percepts.toArray(new Literal[0])));
    all.addAll(Arrays.asList(store.of(agent).toArray(new Literal[0])));
    return all;
  }

  /** One that is there already is skipped. */
  public void addPercept(Literal... added) {
    if (added != null) {
      Collections.addAll(percepts, added);
    }
  }

  public void addPercept(String agent, Literal... added) {
    if (agent != null && added != null) {
      Collections.addAll(store.of(agent), added);
    }
  }

  /** Removes an equal one. */
  public boolean removePercept(Literal percept) {
    return percepts.remove(percept);
  }

  public boolean removePercept(String agent, Literal percept) {
    return agent != null && store.of(agent).remove(percept);
  }

  /** Removes all that unify, and counts them. */
  public int removePerceptsByUnif(Literal pattern) {
    return store.common().removeUnifying(pattern);
  }

  public int removePerceptsByUnif(String agent, Literal pattern) {
    return agent != null ? store.of(agent).removeUnifying(pattern) : 0;
  }

  public boolean containsPercept(Literal percept) {
    return percepts.contains(percept);
  }

  /** Among its own. */
  public boolean containsPercept(String agent, Literal percept) {
    return agent != null && store.of(agent).contains(percept);
  }

  /** The common ones. */
  public void clearPercepts() {
    percepts.clear();
  }

  public void clearPercepts(String agent) {
    if (agent != null) {
      store.of(agent).clear();
    }
  }

  public void clearAllPercepts() {
    clearPercepts();
    agPercepts.keySet().forEach(this::clearPercepts);
  }

  /** The intention waits until the infrastructure's {@code actionExecuted} is given the token. */
  public void scheduleAction(String agent, Structure action, Object token) {
    executor.execute(() -> attempt(agent, action, token).run());
  }

  /** Carries the action out, and gives what tells the agent of the result. */
  final Runnable attempt(String agent, Structure action, Object token) {
    try {
      boolean succeeded = executeAction(agent, action);
      return () -> infrastructure.actionExecuted(agent, action, succeeded, token);
    } catch (Throwable e) {
      return () -> ((Ticket) token).end(Failure.inEnvironment(action, e));
    }
  }

  /** Giving false, or throwing, fails the goal. It may sleep, and only its intention waits. */
  public boolean executeAction(String agent, Structure action) {
    getLogger().info("the action " + action + " of " + agent + " is not implemented");
    return false;
  }
}
