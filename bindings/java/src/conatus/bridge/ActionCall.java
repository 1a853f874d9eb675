package conatus.bridge;

import jason.JasonException;
import jason.asSemantics.InternalAction;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.ObjectTerm;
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
 * One call of an internal action or a function; calls.cpp is the other half.
 *
 * <p>A call has its purpose, the class's place in the manifest, the agent's name, the intention and
 * counted arguments. One for more answers has only its purpose, and the object that came with the
 * last. A function's reply is its value. An action's is failed(Message, Annotations),
 * suspended(Ticket, Variables), or the tag A and counted answers, each of counted names and values.
 * The tag M and an object follow those, if there may be more.
 */
final class ActionCall {
  private static final int IN_BODY = 1;
  private static final int AS_FUNCTION = 2;
  private static final int MORE_ANSWERS = 3;
  // These run none of the project's code, so several answers can be taken from them at once.
  private static final Set<Class<?>> READY_MADE =
      Set.of(new ArrayList<>().iterator().getClass(), new LinkedList<>().iterator().getClass());
  private static final int BATCH = 16;
  private static double lastTicket;

  private final String name;
  private final AgentLink agent;
  private final int intention;
  private final boolean isInBody;
  private final List<Term> arguments;
  private final Unifier unifier = new Unifier();
  private List<VarTerm> variables; // Of the arguments, once it is suspended.
  private Iterator<?> answers;
  private double ticket;

  private ActionCall(Wire message, boolean isInBody) {
    this.isInBody = isInBody;
    name = Engine.manifest().classes().get(message.takeCount());
    agent = AgentLink.named(message.takeName());
    intention = message.takeCount();
    arguments = message.takeAll();
  }

  static Wire reply(Wire message) throws Exception {
    int purpose = message.takeCount();
    if (purpose == MORE_ANSWERS) {
      return ((ActionCall) ((ObjectTerm) message.take()).getObject()).nextAnswers();
    }
    ActionCall call = new ActionCall(message, purpose == IN_BODY);
    return purpose == AS_FUNCTION ? call.evaluate() : call.execute();
  }

  int intention() {
    return intention;
  }

  Unifier unifier() {
    return unifier;
  }

  private Wire evaluate() throws Exception {
    return new Wire().put(new NumberTermImpl(agent.actions().function(name)
        .evaluate(agent.agent().getTS(), arguments.toArray(new Term[arguments.size()]))));
  }

  private Wire execute() {
    ActionCall outer = agent.actions().exchangeCall(this);
    try {
      InternalAction action = agent.actions().action(name);
      if (!isInBody && !action.canBeUsedInContext()) {
        throw new JasonException("it cannot be part of a condition");
      }
      // Jason has a thread for each agent, so there an action that waits holds up no other agent.
      if (isInBody && Engine.manifest().waiting().contains(name) && !action.suspendIntention()) {
        Wire reply = suspend();
        agent.actions().runAside(this, () -> executeAside(action));
        return reply;
      }
      Object result = run(action);
      return isInBody && Boolean.TRUE.equals(result) && action.suspendIntention() ? suspend()
          : replyTo(result);
    } catch (StandIns.Exit e) {
      return isInBody ? suspend() : replyWith(0);
    } catch (Throwable e) {
      return failed(Failure.inAction(name, e));
    } finally {
      agent.actions().exchangeCall(outer);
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
    agent.actions().resume(agent.intention(intention), failure);
  }

  private Wire replyTo(Object result) {
    if (result instanceof Iterator<?> all) {
      answers = all;
      return nextAnswers();
    }
    if (Boolean.TRUE.equals(result)) {
      return putAnswer(replyWith(1), unifier);
    }
    return isInBody ? failed(refusal()) : replyWith(0);
  }

  private Wire nextAnswers() {
    try {
      boolean isReady = READY_MADE.contains(answers.getClass());
      List<Unifier> batch = new ArrayList<>();
      while (batch.size() < (isReady ? BATCH : 1) && answers.hasNext()) {
        batch.add((Unifier) answers.next());
      }
      Wire reply = replyWith(batch.size());
      for (Unifier each : batch) {
        putAnswer(reply, each);
      }
      boolean mayHaveMore = isReady ? answers.hasNext() : !batch.isEmpty();
      return mayHaveMore ? reply.tag('M').put(new ObjectTermImpl(this)) : reply;
    } catch (Throwable e) {
      return failed(Failure.inAction(name, e));
    }
  }

  private static Wire replyWith(int answers) {
    return new Wire().tag('A').count(answers);
  }

  private static Wire putAnswer(Wire reply, Unifier answer) {
    reply.count(answer.size());
    for (Binding each = answer.newest(); each != null; each = each.older()) {
      Term value = each.value();
      reply.text(each.variable().getFunctor()).put(value.isGround() ? value : value.capply(answer));
    }
    return reply;
  }

  private Wire suspend() {
    Map<VarTerm, Integer> counts = new LinkedHashMap<>();
    arguments.forEach(each -> each.countVars(counts));
    variables = counts.keySet().stream().map(VarTerm::getFunctor).map(ASSyntax::createVar).toList();
    ticket = --lastTicket;
    agent.actions().noteSuspended(this);
    return new Wire().put(Records.record("suspended", ticket, variables));
  }

  /** For a suspended call. Null is success. */
  void end(Failure failure) {
    if (failure == null) {
      Engine.tell("succeed", ticket, variables.stream().map(this::valueOf).toList());
    } else {
      Engine.tell("fail", ticket, failure.message(), failure.annotations());
    }
  }

  private Term valueOf(VarTerm variable) {
    return variable.capply(unifier);
  }

  private Failure refusal() {
    return Failure.of("ia_failed", name + " failed", "");
  }

  private static Wire failed(Failure failure) {
    return new Wire().put(Records.record("failed", failure.message(), failure.annotations()));
  }
}
