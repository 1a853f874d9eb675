package conatus.bridge;

import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Agent;
import jason.asSemantics.ArithFunction;
import jason.asSemantics.Event;
import jason.asSemantics.IntendedMeans;
import jason.asSemantics.Intention;
import jason.asSemantics.InternalAction;
import jason.asSemantics.Option;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.ListTerm;
import jason.asSyntax.Literal;
import jason.asSyntax.Plan;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.bb.DefaultBeliefBase;
import jason.infra.local.LocalAgArch;
import jason.pl.PlanLibrary;
import jason.runtime.Settings;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Joins the Java objects of one agent to the agent in the interpreter. It is made at first use. */
public final class AgentLink {
  private static final Map<String, AgentLink> BY_NAME =
      Collections.synchronizedMap(new LinkedHashMap<>());
  // By its Agent, and by its BeliefBase.
  private static final Map<Object, AgentLink> BY_PART =
      Collections.synchronizedMap(new IdentityHashMap<>());

  private final String name;
  private final Agent agent;
  private final LocalAgArch lastArchitecture = new LocalAgArch(this);
  private final Mailbox mailbox = new Mailbox(this);
  private final Map<String, Object> instances = new LinkedHashMap<>(); // Of actions and functions.
  private final Map<Integer, ActionCall> suspended = new ConcurrentHashMap<>(); // By intention.
  private final Listeners listeners = new Listeners(this);
  private Customisation customisation;
  private Workers ownThread;
  private volatile ActionCall currentCall;
  private volatile boolean isAlive = true;

  /** From agent(Name, Source, Class, BeliefBase, Architectures, Options). */
  private AgentLink(Term description) throws ReflectiveOperationException {
    name = Records.text(description, 0);
    agent = makeIfNamed(Records.list(description, 2), Agent.class);
    agent.setASLSrc(Records.text(description, 1));
    agent.setBB(makeIfNamed(Records.list(description, 3), DefaultBeliefBase.class));
    agent.setPL(new PlanLibrary(this));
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

  static <T> T make(String className, Class<T> base) throws ReflectiveOperationException {
    Constructor<?> constructor = Class.forName(className).getDeclaredConstructor();
    constructor.setAccessible(true);
    return base.cast(constructor.newInstance());
  }

  private static <T> T makeIfNamed(List<Term> named, Class<T> usual)
      throws ReflectiveOperationException {
    return make(named.isEmpty() ? usual.getName() : ((Literal) named.get(0)).getFunctor(), usual);
  }

  /** For an agent that names classes. Gives the hooks that they override. */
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
    for (String each : List.copyOf(BY_NAME.keySet())) {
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
    for (Object each : List.copyOf(instances.values())) {
      if (each instanceof InternalAction action) {
        action.destroy();
      }
    }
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

  /** Null unless it names classes. */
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

  public Mailbox mailbox() {
    return mailbox;
  }

  public Listeners listeners() {
    return listeners;
  }

  public boolean takesBeliefs() {
    return customisation == null || customisation.hasBeliefBase();
  }

  public int cycles() {
    return customisation != null ? customisation.cycles() : 0;
  }

  public Ticket ticketOf(ActionExec action) {
    return customisation.ticketOf(action);
  }

  Workers ownThread() {
    ownThread = ownThread != null ? ownThread : Workers.limited(1);
    return ownThread;
  }

  public void wake() {
    Engine.later(() -> {
      if (isAlive) {
        Engine.tell("wake", name);
      }
    });
  }

  /** It is made by the class's static create(), if it has one. */
  public InternalAction action(String className) throws ReflectiveOperationException {
    Object action = instances.get(className);
    if (action == null) {
      Method factory = Arrays.stream(Class.forName(className).getMethods())
          .filter(each -> each.getName().equals("create") && each.getParameterCount() == 0
              && Modifier.isStatic(each.getModifiers())).findFirst().orElse(null);
      action = factory != null && factory.trySetAccessible() ? factory.invoke(null)
          : make(className, InternalAction.class);
      instances.put(className, action);
    }
    return (InternalAction) action;
  }

  public void replaceAction(String className, InternalAction action) {
    if (AgentLink.class.getResource("/" + className.replace('.', '/') + ".class") == null) {
      throw new UnsupportedOperationException(
          "Agent.setIA can replace only the project's own actions, and not " + className);
    }
    instances.put(className, action);
  }

  ArithFunction function(String className) throws ReflectiveOperationException {
    if (!instances.containsKey(className)) {
      instances.put(className, make(className, ArithFunction.class));
    }
    return (ArithFunction) instances.get(className);
  }

  ActionCall exchangeCall(ActionCall call) {
    ActionCall outer = currentCall;
    currentCall = call;
    return outer;
  }

  /** Null for zero. */
  Intention intention(int id) {
    return id != 0 ? new Intention(this, id) : null;
  }

  public Intention callingIntention() {
    ActionCall call = currentCall;
    return call != null ? intention(call.intention()) : null;
  }

  void noteSuspended(ActionCall call) {
    suspended.put(call.intention(), call);
  }

  /** From any thread, and even before the action has returned. Null is success. */
  public void resume(Intention intention, Failure failure) {
    Ticket.afterPercepts(() -> {
      ActionCall call = suspended.remove(intention.getId());
      if (call != null) {
        call.end(failure);
      } else {
        Engine.tell("warn", "Java cannot resume " + intention + " of agent " + name
            + ", since no Java action has it suspended");
      }
    });
  }

  public List<Intention> intentions() {
    return items("intentions").stream().map(id -> intention((int) Records.number(id))).toList();
  }

  int lastIntention() {
    return (int) Records.number(Engine.ask("last_intention", name));
  }

  public List<IntendedMeans> plansOf(Intention intention) {
    ActionCall running = currentCall;
    ActionCall call = running != null && running.intention() == intention.getId() ? running
        : suspended.get(intention.getId());
    List<IntendedMeans> stack = new ArrayList<>();
    for (Term each : (ListTerm) Engine.ask("intention", name, intention.getId())) {
      Option option = Records.option(this, each);
      Unifier bindings = stack.isEmpty() && call != null ? call.unifier() : option.getUnifier();
      stack.add(new IntendedMeans(new Option(option.getPlan(), bindings),
          option.getEvt().getTrigger()));
    }
    return stack;
  }

  public List<Event> events() {
    return items("events").stream().map(each -> Records.event(this, each)).toList();
  }

  public void addEvent(Trigger trigger) {
    Engine.tell("add_event", name, "" + trigger.getOperator() + trigger.getType(),
        trigger.getLiteral());
  }

  public List<Plan> plans() {
    return items("plans").stream().map(Records::plan).toList();
  }

  private List<Term> items(String request) {
    return ((ListTerm) Engine.ask(request, name)).getAsList();
  }

  /** All the answers are found at once. {@code given} may be null. */
  public List<Unifier> solve(Term formula, Unifier given, int limit) {
    List<Unifier> answers = new ArrayList<>();
    for (Term answer : (ListTerm) Engine.ask("query", name, formula.capply(given), limit)) {
      Unifier bindings = given != null ? given.clone() : new Unifier();
      for (Term each : (ListTerm) answer) {
        bindings.bind(ASSyntax.createVar(Records.text(each, 0)), Records.field(each, 1));
      }
      answers.add(bindings);
    }
    return answers;
  }

  /** Calls one of the interpreter's own actions, and gives whether it succeeded. */
  public boolean run(String action, Term... arguments) {
    return !solve(new Structure(action).addTerms(arguments), null, 1).isEmpty();
  }

  public List<Literal> beliefs(Literal pattern) {
    List<Literal> all = new ArrayList<>();
    for (Term each : (ListTerm) Engine.ask("beliefs", name, pattern)) {
      all.add(Records.literal(each));
    }
    return all;
  }

  public boolean addBelief(Literal belief) {
    return Literal.LTrue.equals(Engine.ask("add_belief", name, belief, true));
  }

  public boolean removeBelief(Literal pattern) {
    return Literal.LTrue.equals(Engine.ask("remove_belief", name, pattern));
  }

  /** This and the next raise no event. */
  public boolean storeBelief(Literal belief, boolean atFront) {
    return Literal.LTrue.equals(Engine.ask("store_belief", name, belief, atFront));
  }

  public boolean eraseBelief(Literal pattern) {
    return Literal.LTrue.equals(Engine.ask("erase_belief", name, pattern));
  }
}
