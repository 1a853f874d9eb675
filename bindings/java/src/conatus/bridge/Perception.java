package conatus.bridge;

import jason.asSyntax.Literal;
import jason.environment.Environment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Brings the environment's percepts to the agents, between rounds. */
public final class Perception {
  private static final Map<String, PerceptView> VIEWS = new LinkedHashMap<>();
  private static final PerceptView EVERYONE = new PerceptView("");
  private static final Set<AgentLink> PERCEIVERS = new LinkedHashSet<>(); // By perceive or buf.

  private static Environment environment;
  private static volatile PerceptStore store;
  private static volatile boolean isComputed; // By an override of getPercepts, perceive or buf.
  private static boolean overridesGetPercepts;
  // The interpreter can show the common percepts to all, unless some agent is to see others.
  private static boolean sharesCommon;

  private Perception() {}

  static void open(Environment opened) {
    environment = opened;
    store = PerceptStore.claim(opened);
    overridesGetPercepts = Overrides.any(opened, Environment.class, "getPercepts");
    isComputed |= overridesGetPercepts;
    sharesCommon = !overridesGetPercepts && !Engine.manifest().customisesAgents();
  }

  static void noteOwnPerception(AgentLink agent) {
    PERCEIVERS.add(agent);
    isComputed = true;
  }

  /** Whether percepts can change with no call that would tell of it. */
  static boolean isComputed() {
    return isComputed;
  }

  static void join(String agent) {
    publishChanges();
    synchronized (VIEWS) {
      VIEWS.put(agent, new PerceptView(agent));
    }
    publishTo(agent);
  }

  static void leave(String agent) {
    synchronized (VIEWS) {
      VIEWS.remove(agent);
    }
    PERCEIVERS.remove(AgentLink.ifKnown(agent));
    if (store != null) {
      store.forget(agent);
    }
  }

  /** For any thread. */
  static List<String> agents() {
    synchronized (VIEWS) {
      return new ArrayList<>(VIEWS.keySet());
    }
  }

  /** What the end of an agent's chain of architectures perceives. */
  public static Collection<Literal> read(String agent) {
    return environment != null ? environment.getPercepts(agent) : null;
  }

  /** Gives whether any percept has changed. */
  static boolean publish(boolean wakesPerceivers) {
    if (wakesPerceivers) {
      for (AgentLink each : PERCEIVERS) {
        Engine.tell("wake", each.name());
      }
    }
    if (!overridesGetPercepts) {
      return store != null && publishChanges();
    }
    store.takeChanged();
    return publishToEach(agents());
  }

  private static boolean publishChanges() {
    List<String> changed = store.takeChanged();
    if (!changed.remove("")) {
      return publishToEach(changed);
    }
    if (!sharesCommon) {
      return publishToEach(agents());
    }
    List<Literal> common = store.read("");
    for (Literal each : common) {
      sharesCommon &= each.isGround();
    }
    // What an agent is shown as its own does not go when the shared one does.
    return sharesCommon ? EVERYONE.show(common) > 0 | publishToEach(changed)
        : publishToEach(agents()) | EVERYONE.show(List.of()) > 0;
  }

  private static boolean publishToEach(List<String> agents) {
    boolean hasChanged = false;
    for (String each : agents) {
      hasChanged |= publishTo(each);
    }
    return hasChanged;
  }

  private static boolean publishTo(String agent) {
    PerceptView view = VIEWS.get(agent);
    return view != null && !PERCEIVERS.contains(AgentLink.ifKnown(agent))
        && view.show(sharesCommon ? store.read(agent) : environment.getPercepts(agent)) > 0;
  }

  /** The calling thread has finished changing percepts. */
  public static void endRefill() {
    pause(Long.MAX_VALUE);
  }

  /** The calling thread is about to sleep for that many milliseconds. */
  static void pause(long milliseconds) {
    if (store != null && !Engine.isCalling()) {
      store.endRefill(milliseconds);
    }
  }

  static void endIdleRefills() {
    if (store != null) {
      store.endIdleRefills();
    }
  }

  static boolean hasRefills() {
    return store != null && store.hasRefills();
  }
}
