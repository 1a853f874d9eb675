package conatus.bridge;

import jason.asSemantics.Event;
import jason.asSemantics.IntendedMeans;
import jason.asSemantics.Intention;
import jason.asSemantics.Option;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.ListTerm;
import jason.asSyntax.Literal;
import jason.asSyntax.Plan;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import java.util.ArrayList;
import java.util.List;

/** One agent's beliefs, plans, events and intentions, which the interpreter keeps. */
public final class Mind {
  private final AgentLink agent;
  private final String name;

  Mind(AgentLink agent, String name) {
    this.agent = agent;
    this.name = name;
  }

  /** For an Agent or its BeliefBase. */
  public static Mind of(Object part) {
    return AgentLink.of(part).mind();
  }

  public List<Intention> intentions() {
    return items("intentions").stream()
        .map(id -> agent.intention((int) Records.number(id))).toList();
  }

  int lastIntention() {
    return (int) Records.number(Engine.ask("last_intention", name));
  }

  public List<IntendedMeans> plansOf(Intention intention) {
    ActionCall call = agent.actions().callOf(intention);
    List<IntendedMeans> stack = new ArrayList<>();
    for (Term each : (ListTerm) Engine.ask("intention", name, intention.getId())) {
      Option option = Records.option(agent, each);
      Unifier bindings = stack.isEmpty() && call != null ? call.unifier() : option.getUnifier();
      stack.add(new IntendedMeans(new Option(option.getPlan(), bindings),
          option.getEvt().getTrigger()));
    }
    return stack;
  }

  public List<Event> events() {
    return items("events").stream().map(each -> Records.event(agent, each)).toList();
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
