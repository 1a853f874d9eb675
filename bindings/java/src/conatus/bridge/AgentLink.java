package conatus.bridge;

import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Agent;
import jason.asSemantics.Intention;
import jason.asSemantics.TransitionSystem;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import jason.bb.BeliefBase;
import jason.bb.DefaultBeliefBase;
import jason.infra.local.LocalAgArch;
import jason.pl.PlanLibrary;
import jason.runtime.Settings;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Joins the Java objects of one agent to the agent in the interpreter. It is made at first use. */
public final class AgentLink {
  private static final Map<String, AgentLink> BY_NAME = new ConcurrentHashMap<>();
  // By its Agent, and by its BeliefBase.
  private static final Map<Object, AgentLink> BY_PART =
      Collections.synchronizedMap(new IdentityHashMap<>());
  private static int lastNumber;

  private final String name;
  private final int number = ++lastNumber;
  private final Agent agent;
  private final Mind mind;
  private final LocalAgArch lastArchitecture = new LocalAgArch(this);
  private final Mailbox mailbox = new Mailbox(this);
  private final Actions actions = new Actions(this);
  private final Listeners listeners = new Listeners(this);
  private Customisation customisation;
  private volatile boolean isAlive = true;

  /** From agent(Name, Source, Class, BeliefBase, Architectures, Options). */
  private AgentLink(Term description) throws ReflectiveOperationException {
    name = Records.text(description, 0);
    mind = new Mind(this, name);
    agent = makeIfNamed(Records.list(description, 2), Agent.class, Agent.class);
    agent.setASLSrc(Records.text(description, 1));
    agent.setBB(makeIfNamed(Records.list(description, 3), BeliefBase.class,
        DefaultBeliefBase.class));
    agent.setPL(new PlanLibrary(mind));
    for (Term each : Records.list(description, 4)) {
      lastArchitecture.insertAgArch(make(((Literal) each).getFunctor(), AgArch.class));
    }
    Settings settings = new Settings();
    for (Term option : Records.list(description, 5)) {
      settings.addOption(Records.text(option, 0), Records.text(option, 1));
    }
    new TransitionSystem(agent, null, settings, lastArchitecture);
    agent.setLogger(lastArchitecture);
    agent.getLogger().setLevel(settings.logLevel());
    BY_NAME.put(name, this);
    BY_PART.put(agent, this);
    BY_PART.put(agent.getBB(), this);
  }

  public static <T> T make(String className, Class<T> base)
      throws ReflectiveOperationException {
    Constructor<?> constructor = Class.forName(className).getDeclaredConstructor();
    constructor.setAccessible(true);
    return base.cast(constructor.newInstance());
  }

  private static <T> T makeIfNamed(List<Term> named, Class<T> base, Class<? extends T> usual)
      throws ReflectiveOperationException {
    return make(named.isEmpty() ? usual.getName() : ((Literal) named.get(0)).getFunctor(), base);
  }

  /** For an agent that names classes, or may be listened to. Gives the hooks that it needs. */
  static Term customise(Term description) throws Failure.Context {
    try {
      AgentLink link = new AgentLink(description);
      link.customisation = new Customisation(link, Records.list(description, 3));
      return link.customisation.hooks();
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new Failure.Context("cannot make agent " + Records.text(description, 0), e);
    }
  }

  public static AgentLink named(String name) {
    AgentLink link = BY_NAME.get(name);
    return link != null ? link : Engine.onSystemThread(() -> {
      try {
        return BY_NAME.containsKey(name) ? BY_NAME.get(name)
            : new AgentLink(Engine.ask("describe", name));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    });
  }

  /** Null unless Java has had to do with that agent. */
  static AgentLink ifKnown(String name) {
    return BY_NAME.get(name);
  }

  /** For an Agent or its BeliefBase. */
  public static AgentLink of(Object part) {
    AgentLink link = BY_PART.get(part);
    if (link == null) {
      throw new IllegalStateException("this needs an agent that conatus is running");
    }
    return link;
  }

  public static boolean isRunning(Agent agent) {
    return BY_PART.containsKey(agent);
  }

  /** It can still be asked for its beliefs. */
  static void end(String name) throws Failure.Context {
    AgentLink link = BY_NAME.get(name);
    if (link == null) {
      return;
    }
    try {
      link.stopParts();
    } catch (Exception e) {
      throw new Failure.Context("agent " + name + " failed as it stopped", e);
    } finally {
      BY_NAME.remove(name);
      BY_PART.remove(link.agent);
      BY_PART.remove(link.agent.getBB());
    }
  }

  /** One that fails must not keep the others from saving what they have. */
  static void endAll() {
    Map<Integer, String> oldestFirst = new TreeMap<>();
    for (AgentLink each : BY_NAME.values()) {
      oldestFirst.put(each.number, each.name);
    }
    for (String each : oldestFirst.values()) {
      try {
        end(each);
      } catch (Failure.Context e) {
        Services.abort(Failure.describe(e));
      }
    }
  }

  private void stopParts() throws Exception {
    isAlive = false;
    agent.stopAg();
    agent.getBB().stop();
    actions.destroy();
    architectures().forEach(AgArch::stop);
  }

  public String name() {
    return name;
  }

  public boolean isAlive() {
    return isAlive;
  }

  Agent agent() {
    return agent;
  }

  /** Null unless it names classes, or may be listened to. */
  Customisation customisation() {
    return customisation;
  }

  public LocalAgArch lastArchitecture() {
    return lastArchitecture;
  }

  /** The user's, from the first. */
  List<AgArch> architectures() {
    List<AgArch> chain = new ArrayList<>();
    for (AgArch each = lastArchitecture.getFirstAgArch(); each != lastArchitecture;
        each = each.getNextAgArch()) {
      chain.add(each);
    }
    return chain;
  }

  public Mind mind() {
    return mind;
  }

  public Actions actions() {
    return actions;
  }

  public Mailbox mailbox() {
    return mailbox;
  }

  public Listeners listeners() {
    return listeners;
  }

  public boolean takesBeliefs() {
    return customisation == null || customisation.hasBeliefBase();
  }

  /** For {@link Agent#buf}. Gives how many percepts have come or gone. */
  public int perceive(Collection<Literal> percepts) {
    if (customisation == null || customisation.view() == null) {
      throw new UnsupportedOperationException(
          "Agent.buf needs an agent that overrides buf, or whose architecture overrides perceive");
    }
    return customisation.view().show(percepts);
  }

  public int cycles() {
    return customisation != null ? customisation.cycles() : 0;
  }

  public Ticket ticketOf(ActionExec action) {
    return customisation.ticketOf(action);
  }

  public void wake() {
    Engine.later(() -> {
      if (isAlive) {
        Engine.tell("wake", name);
      }
    });
  }

  /** Null for zero. */
  Intention intention(int id) {
    return id != 0 ? new Intention(this, id) : null;
  }
}
