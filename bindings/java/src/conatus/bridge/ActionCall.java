package conatus.bridge;

import jason.JasonException;
import jason.asSemantics.InternalAction;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.ObjectTermImpl;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One call of an internal action or a function. An action's reply is no; yes(Variables, Values);
 * answer(Variables, Values, Call), if there may be more; failed(Message, Annotations); or
 * suspended(Ticket, Variables).
 */
final class ActionCall {
  private static final Term NO = new Atom("no");
  private static final int FIRST_ARGUMENT = 4;
  private static double lastTicket;

  private final String name;
  private final AgentLink agent;
  private final int intention;
  private final boolean isInBody;
  private final List<Term> arguments;
  private final Unifier unifier = new Unifier();
  private final List<VarTerm> variables;
  private Iterator<?> answers;
  private double ticket;

  ActionCall(Literal message) {
    name = Records.text(message, 0);
    agent = AgentLink.named(Records.text(message, 1));
    intention = (int) Records.number(message, 2);
    isInBody = Records.number(message, 3) != 0;
    arguments = message.getTerms().subList(FIRST_ARGUMENT, message.getArity());
    Map<VarTerm, Integer> counts = new LinkedHashMap<>();
    message.countVars(counts);
    variables = new ArrayList<>(counts.size());
    for (VarTerm each : counts.keySet()) {
      variables.add(ASSyntax.createVar(each.getFunctor()));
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
      return nextAnswer();
    }
    if (Boolean.TRUE.equals(result)) {
      return Records.record("yes", variables, valuesUnder(unifier));
    }
    return isInBody ? failed(refusal()) : NO;
  }

  Term nextAnswer() {
    try {
      return !answers.hasNext() ? NO : Records.record("answer", variables,
          valuesUnder((Unifier) answers.next()), new ObjectTermImpl(this));
    } catch (Throwable e) {
      return failed(Failure.inAction(name, e));
    }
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
