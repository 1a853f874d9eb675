package jason.asSemantics;

import conatus.bridge.AgentLink;
import conatus.bridge.Loading;
import conatus.bridge.Mind;
import conatus.bridge.Output;
import jason.JasonException;
import jason.RevisionFailedException;
import jason.architecture.AgArch;
import jason.asSyntax.Literal;
import jason.asSyntax.LogicalFormula;
import jason.asSyntax.parser.ParseException;
import jason.asSyntax.parser.as2j;
import jason.bb.BeliefBase;
import jason.bb.DefaultBeliefBase;
import jason.pl.PlanLibrary;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.logging.Logger;

/**
 * An agent's beliefs and plans, and the choices that a subclass may take over. One that Java makes
 * itself, as a directive does, only holds clauses.
 */
public class Agent implements Serializable {
  private static ScheduledExecutorService scheduler;

  protected BeliefBase bb;
  protected PlanLibrary pl;
  protected TransitionSystem ts;
  protected String aslSource;
  protected transient Logger logger = Logger.getLogger(Agent.class.getName());

  private final List<Literal> initialBeliefs = new ArrayList<>();
  private final List<Literal> initialGoals = new ArrayList<>();

  /** Called before the agent's first cycle, and before its initial goals are posted. */
  public void initAg() {
    bb = bb != null ? bb : new DefaultBeliefBase();
    pl = pl != null ? pl : new PlanLibrary();
    ts = ts != null ? ts : new TransitionSystem(this, null, null, null);
  }

  /** The agent has been killed, or the run has ended. */
  public void stopAg() {}

  /** Whether to open the message. */
  public boolean socAcc(Message message) {
    return true;
  }

  /** Takes the one to open. Null leaves them all for now. */
  public Message selectMessage(Queue<Message> messages) {
    return messages.poll();
  }

  /** Takes the one to find a plan for. Any other that it removes is dropped. */
  public Event selectEvent(Queue<Event> events) {
    return events.poll();
  }

  /** Null means that none applies. */
  public Option selectOption(List<Option> options) throws NoOptionException {
    return options == null || options.isEmpty() ? null : options.remove(0);
  }

  /** Takes the one to run a step of. Any other that it removes is dropped. */
  public Intention selectIntention(Queue<Intention> intentions) {
    return intentions.poll();
  }

  /** Raises the event, and gives whether the belief is new. */
  public boolean addBel(Literal belief) throws RevisionFailedException {
    return Mind.of(this).addBelief(belief);
  }

  /** Removes the first that fits, raises the event, and gives whether there was one. */
  public boolean delBel(Literal pattern) throws RevisionFailedException {
    return Mind.of(this).removeBelief(pattern);
  }

  /** Makes these the agent's percepts, and counts the changes. Null changes nothing. */
  public int buf(Collection<Literal> percepts) {
    return AgentLink.of(this).perceive(percepts);
  }

  /**
   * Adds one belief and removes another, with no events. Either may be null. Gives those added and
   * those removed, or null if nothing has changed.
   */
  public List<Literal>[] brf(Literal added, Literal removed, Intention intention)
      throws RevisionFailedException {
    return brf(added, removed, intention, false);
  }

  @SuppressWarnings("unchecked")
  public List<Literal>[] brf(Literal added, Literal removed, Intention intention, boolean atEnd)
      throws RevisionFailedException {
    try {
      List<?>[] changes = {List.of(), List.of()};
      if (added != null && getBB().add(atEnd ? 1 : 0, added)) {
        changes[0] = List.of(added);
      }
      Unifier bindings = new Unifier();
      if (removed != null && (removed.isGround() || findBel(removed, bindings) != null)) {
        Literal gone = removed.isGround() ? removed : (Literal) removed.capply(bindings);
        changes[1] = getBB().remove(gone) ? List.of(gone) : List.of();
      }
      return changes[0].isEmpty() && changes[1].isEmpty() ? null : (List<Literal>[]) changes;
    } catch (JasonException e) {
      throw new RevisionFailedException(e.getMessage(), e);
    }
  }

  /** Removes all that fit, whatever their sources. {@code unifier} may be null. */
  public void abolish(Literal pattern, Unifier unifier) throws RevisionFailedException {
    Mind.of(this).run(".abolish", pattern.capply(unifier));
  }

  /** Leaves the first answer in {@code unifier}. */
  public boolean believes(LogicalFormula formula, Unifier unifier) {
    List<Unifier> answers = Mind.of(this).solve(formula, unifier, 1);
    if (unifier != null) {
      answers.forEach(unifier::compose);
    }
    return !answers.isEmpty();
  }

  /** The first fact that unifies, or null. */
  public Literal findBel(Literal pattern, Unifier unifier) {
    Iterator<Literal> candidates = bb.getCandidateBeliefs(pattern, unifier);
    while (candidates != null && candidates.hasNext()) {
      Literal belief = candidates.next();
      if (!belief.isRule() && unifier.unifies(pattern, belief)) {
        return belief;
      }
    }
    return null;
  }

  /** The agent's instance of an action that is written in Java. */
  public InternalAction getIA(String name) throws Exception {
    return AgentLink.of(this).actions().action(name);
  }

  /** Replaces that instance. */
  public void setIA(String name, InternalAction action) {
    AgentLink.of(this).actions().replace(name, action);
  }

  /** A running agent takes it as soon as its belief base is ready. */
  public void addInitialBel(Literal belief) {
    initialBeliefs.add(belief);
    if (AgentLink.isRunning(this) && AgentLink.of(this).takesBeliefs()) {
      Mind.of(this).addBelief(belief);
    }
  }

  /** A running agent takes it at once. */
  public void addInitialGoal(Literal goal) {
    initialGoals.add(goal);
    if (AgentLink.isRunning(this)) {
      ts.getC().addAchvGoal(goal, null);
    }
  }

  /** Only those that Java has added. */
  public List<Literal> getInitialBels() {
    Loading.refuseDuringLoad(this, "getInitialBels");
    return initialBeliefs;
  }

  /** Only those that Java has added. */
  public Collection<Literal> getInitialGoals() {
    Loading.refuseDuringLoad(this, "getInitialGoals");
    return initialGoals;
  }

  /** Adds the other's initial beliefs, goals and plans. */
  public void importComponents(Agent other) throws JasonException {
    if (other != null) {
      other.getInitialBels().forEach(this::addInitialBel);
      other.getInitialGoals().forEach(this::addInitialGoal);
      getPL().addAll(other.getPL());
    }
  }

  /** Adds the clauses of that file, unless it is the agent's own. It takes no directives. */
  public void loadAS(String source) throws Exception {
    if (source != null && !source.isEmpty() && !Loading.claimsOwn(this, source)) {
      parseAS(new File(source));
    }
  }

  public void parseAS(Reader source, String name) throws ParseException, JasonException {
    new as2j(source).agent(this);
  }

  public void parseAS(InputStream source, String name) throws ParseException, JasonException {
    new as2j(source).agent(this);
  }

  public void parseAS(File file) throws Exception {
    try (InputStream source = new FileInputStream(file)) {
      parseAS(source, file.getName());
    }
  }

  public void clearAgMemory() {
    getBB().clear();
    getPL().clear();
  }

  /** It follows the machine's clock, and not the run's. */
  public static synchronized ScheduledExecutorService getScheduler() {
    scheduler = scheduler != null ? scheduler : Executors.newScheduledThreadPool(2);
    return scheduler;
  }

  public BeliefBase getBB() {
    return bb;
  }

  /** Not for a running agent, whose project names its beliefBaseClass. */
  public void setBB(BeliefBase beliefs) {
    requireNotRunning("setBB");
    bb = beliefs;
  }

  public PlanLibrary getPL() {
    pl = pl != null ? pl : new PlanLibrary();
    return pl;
  }

  /** Not for a running agent. */
  public void setPL(PlanLibrary plans) {
    requireNotRunning("setPL");
    pl = plans;
  }

  private void requireNotRunning(String method) {
    if (AgentLink.isRunning(this)) {
      throw new UnsupportedOperationException("Agent." + method + " cannot change a running agent");
    }
  }

  public TransitionSystem getTS() {
    return ts;
  }

  public void setTS(TransitionSystem ts) {
    this.ts = ts;
  }

  public String getASLSrc() {
    return aslSource;
  }

  public void setASLSrc(String aslSource) {
    this.aslSource = aslSource;
  }

  /** It prints as the agent does. */
  public Logger getLogger() {
    return logger;
  }

  public void setLogger(AgArch architecture) {
    logger = Output.loggerOf(architecture.getAgName());
  }

  @Override
  public String toString() {
    return ts != null ? ts.getAgArch().getAgName() : "an agent";
  }
}
