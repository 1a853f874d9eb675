package conatus.bridge;

import jason.JasonException;
import jason.asSemantics.InternalAction;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Literal;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.ObjectTermImpl;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One call of an internal action or a function. An action's reply is failed(Message, Annotations),
 * suspended(Ticket, Variables), or answers(Count, Call, Variable..., Value...). The last has a
 * value of each variable for each answer, and a zero for Call if there can be no more.
 */
final class ActionCall {
  private static final Term ZERO = new NumberTermImpl(0);
  private static final Term NO = Records.record("answers", ZERO, ZERO);
  // These run none of the project's code, so several answers can be taken from them at once.
  private static final Set<Class<?>> READY_MADE =
      Set.of(new ArrayList<>().iterator().getClass(), new LinkedList<>().iterator().getClass());
  private static final int BATCH = 16;
  private static final int FIRST_ARGUMENT = 4;
  private static double lastTicket;

  private final String name;
  private final AgentLink agent;
  private final int intention;
  private final boolean isInBody;
  private final List<Term> arguments;
  private final Unifier unifier = new Unifier();
  private final List<VarTerm> variables = new ArrayList<>();
  private Iterator<?> answers;
  private double ticket;

  ActionCall(Literal message) {
    name = Records.text(message, 0);
    agent = AgentLink.named(Records.text(message, 1));
    intention = (int) Records.number(message, 2);
    isInBody = Records.number(message, 3) != 0;
    arguments = message.getTerms();
    arguments.subList(0, FIRST_ARGUMENT).clear();
    for (Term each : arguments) {
      addVariablesOf(each);
    }
  }

  private void addVariablesOf(Term argument) {
    if (argument instanceof VarTerm variable && !variable.hasAnnot()) {
      variables.add(ASSyntax.createVar(variable.getFunctor()));
    } else if (!argument.isGround()) {
      Map<VarTerm, Integer> counts = new LinkedHashMap<>();
      argument.countVars(counts);
      counts.keySet().forEach(each -> variables.add(ASSyntax.createVar(each.getFunctor())));
    }
  }

  int intention() {
    return intention;
  }

  Unifier unifier() {
    return unifier;
  }

  Term evaluate() throws Exception {
    return new NumberTermImpl(agent.function(name).evaluate(agent.agent().getTS(),
        arguments.toArray(new Term[0])));
  }

  Term execute() {
    ActionCall outer = agent.exchangeCall(this);
    try {
      InternalAction action = agent.action(name);
      if (!isInBody && !action.canBeUsedInContext()) {
        throw new JasonException("it cannot be part of a condition");
      }
      // Jason has a thread for each agent, so there an action that waits holds up no other agent.
      if (isInBody && Engine.manifest().waiting().contains(name) && !action.suspendIntention()) {
        agent.ownThread().execute(() -> executeAside(action));
        return suspend();
      }
      Object result = run(action);
      return isInBody && Boolean.TRUE.equals(result) && action.suspendIntention() ? suspend()
          : replyTo(result);
    } catch (StandIns.Exit e) {
      return isInBody ? suspend() : NO;
    } catch (Throwable e) {
      return failed(Failure.inAction(name, e));
    } finally {
      agent.exchangeCall(outer);
    }
  }

  private Object run(InternalAction action) throws Exception {
    Term[] prepared = action.prepareArguments(new Structure(name).setTerms(arguments), unifier);
    Object result = action.execute(agent.agent().getTS(), unifier, prepared);
    if (result == null) {
      throw new NullPointerException("execute gave null, and not a Boolean or an Iterator");
    }
    if (!isInBody || !(result instanceof Iterator<?> all)) {
      return result;
    }
    if (!all.hasNext()) {
      return false;
    }
    unifier.compose((Unifier) all.next());
    return true;
  }

  private void executeAside(InternalAction action) {
    Failure failure;
    try {
      failure = Boolean.TRUE.equals(run(action)) ? null : refusal();
    } catch (Throwable e) {
      failure = Failure.inAction(name, e);
    }
    agent.resume(agent.intention(intention), failure);
  }

  private Term replyTo(Object result) {
    if (result instanceof Iterator<?> all) {
      answers = all;
      return nextAnswers();
    }
    if (Boolean.TRUE.equals(result)) {
      return replyWith(List.of(unifier), false);
    }
    return isInBody ? failed(refusal()) : NO;
  }

  Term nextAnswers() {
    try {
      boolean isReady = READY_MADE.contains(answers.getClass());
      List<Unifier> batch = new ArrayList<>();
      while (batch.size() < (isReady ? BATCH : 1) && answers.hasNext()) {
        batch.add((Unifier) answers.next());
      }
      return replyWith(batch, isReady ? answers.hasNext() : !batch.isEmpty());
    } catch (Throwable e) {
      return failed(Failure.inAction(name, e));
    }
  }

  private Term replyWith(List<Unifier> batch, boolean mayHaveMore) {
    Structure reply = new Structure("answers", 2 + (1 + batch.size()) * variables.size());
    reply.addTerm(new NumberTermImpl(batch.size()));
    reply.addTerm(mayHaveMore ? new ObjectTermImpl(this) : ZERO);
    for (VarTerm each : variables) {
      reply.addTerm(each);
    }
    for (Unifier answer : batch) {
      for (VarTerm each : variables) {
        reply.addTerm(each.capply(answer));
      }
    }
    return reply;
  }

  private Term suspend() {
    ticket = --lastTicket;
    agent.noteSuspended(this);
    return Records.record("suspended", ticket, variables);
  }

  /** For a suspended call. Null is success. */
  void end(Failure failure) {
    if (failure == null) {
      Engine.tell("succeed", ticket, valuesUnder(unifier));
    } else {
      Engine.tell("fail", ticket, failure.message(), failure.annotations());
    }
  }

  private List<Term> valuesUnder(Unifier bindings) {
    List<Term> values = new ArrayList<>(variables.size());
    for (VarTerm each : variables) {
      values.add(each.capply(bindings));
    }
    return values;
  }

  private Failure refusal() {
    return Failure.of("ia_failed", name + " failed", "");
  }

  private static Term failed(Failure failure) {
    return Records.record("failed", failure.message(), failure.annotations());
  }
}
