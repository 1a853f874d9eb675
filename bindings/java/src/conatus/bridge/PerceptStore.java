package conatus.bridge;

import jason.asSyntax.Literal;
import jason.environment.Environment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** An environment's percepts, and the refills that agents are not to see yet. */
public final class PerceptStore {
  private static final Map<Environment, PerceptStore> UNCLAIMED = new IdentityHashMap<>();

  private final PerceptList common = new PerceptList(this, "");
  private final Map<String, List<Literal>> byAgent = new ConcurrentHashMap<>();
  private final Map<Thread, Refill> refills = new LinkedHashMap<>();
  private final Map<String, Long> versionsRead = new HashMap<>();
  private final Set<String> changed = new LinkedHashSet<>(); // Agents, or "" for everyone.
  private volatile boolean isInUse;
  private long lastStamp;

  private PerceptStore() {}

  public static synchronized PerceptStore makeFor(Environment environment) {
    PerceptStore store = new PerceptStore();
    if (Engine.isOpen() && EnvironmentLink.infrastructure() == null) {
      UNCLAIMED.put(environment, store);
    }
    return store;
  }

  /** For the one environment that the system runs. */
  static synchronized PerceptStore claim(Environment environment) {
    PerceptStore store = UNCLAIMED.get(environment);
    UNCLAIMED.clear();
    store.isInUse = true;
    return store;
  }

  public PerceptList common() {
    return common;
  }

  public Map<String, List<Literal>> byAgent() {
    return byAgent;
  }

  /** A subclass may have put a list of its own in the map, which is then taken over. */
  public synchronized PerceptList of(String agent) {
    List<Literal> found = byAgent.get(agent);
    if (found instanceof PerceptList list) {
      return list;
    }
    PerceptList list = new PerceptList(this, agent);
    list.addAll(found != null ? found : List.of());
    byAgent.put(agent, list);
    versionsRead.remove(agent);
    return list;
  }

  /** The common ones and then its own, or null if it has read these already. */
  public synchronized List<Literal> readIfChanged(String agent) {
    Long version = common.version() + of(agent).version();
    if (version.equals(versionsRead.put(agent, version))) {
      return null;
    }
    List<Literal> all = new ArrayList<>(common.shown());
    all.addAll(of(agent).shown());
    return all;
  }

  synchronized void forget(String agent) {
    versionsRead.remove(agent);
  }

  /** Its own alone. An empty name gives the common ones. */
  synchronized List<Literal> read(String agent) {
    return new ArrayList<>((agent.isEmpty() ? common : of(agent)).shown());
  }

  synchronized List<String> takeChanged() {
    List<String> all = new ArrayList<>(changed);
    changed.clear();
    return all;
  }

  /** Before the list changes. No agent runs while the system's own thread is in Java. */
  void edit(PerceptList list, Edit.Kind kind, Literal percept) {
    Edit edit = new Edit(kind, percept, ++lastStamp);
    if (!isInUse || Engine.isCalling()) {
      list.show(edit);
      noteChange(list);
      return;
    }
    Refill refill = refills.computeIfAbsent(Thread.currentThread(), thread -> new Refill());
    if (kind == Edit.Kind.CLEAR && refill.hasRefilled(list)) {
      refill.show(list);
      noteChange(list);
    }
    refill.add(list, edit);
  }

  private void noteChange(PerceptList list) {
    if (changed.add(list.agent()) || Engine.isCalling()) {
      Engine.announce();
    }
  }

  /** For the calling thread, if that pause means that it has finished. */
  synchronized void endRefill(long pause) {
    Refill refill = refills.get(Thread.currentThread());
    if (refill != null && refill.isEndedBy(pause)) {
      show(refills.remove(Thread.currentThread()));
    }
  }

  synchronized void endIdleRefills() {
    for (Iterator<Refill> each = refills.values().iterator(); each.hasNext();) {
      Refill refill = each.next();
      if (refill.isIdle()) {
        show(refill);
        each.remove();
      }
    }
  }

  synchronized boolean hasRefills() {
    return !refills.isEmpty();
  }

  private void show(Refill refill) {
    for (PerceptList list : refill.lists()) {
      refill.show(list);
      noteChange(list);
    }
  }
}
