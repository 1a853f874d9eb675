package conatus.bridge;

import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Agent;
import jason.asSemantics.Event;
import jason.asSemantics.GoalListener;
import jason.asSemantics.Intention;
import jason.asSemantics.Message;
import jason.asSemantics.NoOptionException;
import jason.asSemantics.Option;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import jason.bb.BeliefBase;
import jason.bb.DefaultBeliefBase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Puts the steps of an agent's cycle to its own classes; policy.cpp is the other half. */
final class Customisation {
  private final AgentLink link;
  private final Agent agent;
  private final AgArch architecture;
  private final String[] beliefBaseArguments;
  private final PerceptView view; // Null unless it overrides perceive or buf.
  private final Revision revision;
  private final boolean readsMail;
  private final Map<Integer, Ticket> tickets = new ConcurrentHashMap<>(); // By intention.
  private volatile int cycles;
  private boolean hasBeliefBase; // Its init has returned.

  Customisation(AgentLink link, List<Term> beliefBase) {
    this.link = link;
    agent = link.agent();
    architecture = agent.getTS().getAgArch();
    beliefBaseArguments = beliefBase.isEmpty() ? new String[0]
        : Records.classCall(beliefBase.get(0)).getParametersArray();
    view = architectureOverrides("perceive") || agentOverrides("buf")
        ? new PerceptView(link.name()) : null;
    revision = new Revision(link);
    readsMail = architectureOverrides("checkMail") || agentOverrides("socAcc", "selectMessage");
    if (view != null) {
      Perception.noteOwnPerception(link);
    }
  }

  private boolean agentOverrides(String... methods) {
    return Overrides.any(agent, Agent.class, methods);
  }

  private boolean architectureOverrides(String... methods) {
    return link.architectures().stream()
        .anyMatch(each -> Overrides.any(each, AgArch.class, methods));
  }

  /** As policy.cpp names them. */
  Term hooks() {
    Map<String, Boolean> hooks = Map.of(
        "goal_states", Engine.manifest().hasListeners(),
        "cycle", Engine.manifest().hasListeners() || view != null || agentOverrides("brf")
            || architectureOverrides("reasoningCycleStarting", "reasoningCycleFinished"),
        "select_message", readsMail,
        "select_event", agentOverrides("selectEvent"),
        "select_option", agentOverrides("selectOption"),
        "select_intention", agentOverrides("selectIntention"),
        "act", architectureOverrides("act"),
        "send", Engine.manifest().hasListeners() || architectureOverrides("sendMsg", "broadcast"),
        "beliefs", agentOverrides("brf")
            || Overrides.any(agent.getBB(), agent.getBB() instanceof DefaultBeliefBase
                ? DefaultBeliefBase.class : BeliefBase.class, "add", "remove"));
    return Records.termOf(hooks.keySet().stream().filter(hooks::get).map(Atom::new).toList());
  }

  boolean hasBeliefBase() {
    return hasBeliefBase;
  }

  PerceptView view() {
    return view;
  }

  boolean readsMail() {
    return readsMail;
  }

  int cycles() {
    return cycles;
  }

  Ticket ticketOf(ActionExec action) {
    Intention waiting = action.getIntention();
    Ticket ticket = waiting != null ? tickets.remove(waiting.getId()) : null;
    if (ticket == null) {
      throw new IllegalStateException("no intention is waiting for " + action.getActionTerm());
    }
    return ticket;
  }

  Term dispatch(Literal step) throws Exception {
    return switch (step.getFunctor()) {
      case "select_message" -> selectMessage(Records.list(step, 0));
      case "select_event" -> selectEvent(Records.list(step, 0));
      case "select_option" -> selectOption(Records.list(step, 0));
      case "select_intention" -> selectIntention(Records.list(step, 0));
      case "add_belief" -> revision.add(Records.literal(step.getTerm(0)), Records.truth(step, 1),
          link.intention((int) Records.number(step, 2)));
      case "remove_belief" -> Records.termOf(revision.remove(Records.literal(step.getTerm(0)),
          link.intention((int) Records.number(step, 1))));
      default -> {
        take(step);
        yield Literal.LTrue;
      }
    };
  }

  private void take(Literal step) throws Exception {
    switch (step.getFunctor()) {
      case "start" -> start();
      case "begin_cycle" -> beginCycle();
      case "end_cycle" -> {
        revision.raiseOtherEvents();
        link.listeners().compareIntentions();
        architecture.reasoningCycleFinished();
      }
      case "goal_changed" -> link.listeners().tell(Records.event(link, step.getTerm(0)),
          GoalListener.GoalStates.valueOf(Records.text(step, 1)), step.getTerm(2));
      case "act" -> act(Records.literal(step.getTerm(0)), (int) Records.number(step, 1),
          new Ticket(Records.number(step, 2)));
      case "send" -> send(Records.message(step.getTerm(0)));
      default -> throw new IllegalArgumentException("there is no step " + step);
    }
  }

  private void start() throws Exception {
    agent.initAg();
    agent.getBB().init(agent, beliefBaseArguments);
    hasBeliefBase = true;
    agent.getInitialBels().forEach(link.mind()::addBelief);
    if (agentOverrides("loadAS")) {
      Loading.run(agent);
    }
    List<AgArch> chain = link.architectures();
    Collections.reverse(chain);
    for (AgArch each : chain) {
      each.init();
    }
  }

  private void beginCycle() {
    cycles++;
    revision.raiseOtherEvents();
    architecture.reasoningCycleStarting();
    if (view != null) {
      agent.buf(architecture.perceive());
    }
  }

  private void act(Literal action, int intention, Ticket ticket) {
    tickets.put(intention, ticket);
    try {
      architecture.act(new ActionExec(action, link.intention(intention)));
    } catch (Throwable e) {
      ticket.end(Failure.inEnvironment(action, e));
    }
  }

  private void send(Message message) throws Exception {
    if (message.getReceiver() == null) {
      architecture.broadcast(message);
    } else {
      architecture.sendMsg(message);
    }
  }

  /** Gives a list of none or one. */
  private Term selectMessage(List<Term> arrived) {
    Mailbox mailbox = link.mailbox();
    arrived.forEach(each -> mailbox.receive(Records.message(each)));
    architecture.checkMail();
    Message chosen = mailbox.isEmpty() ? null : agent.selectMessage(mailbox);
    if (chosen != null && !mailbox.isEmpty()) {
      Engine.tell("wake", link.name());
    }
    boolean isOpened = chosen != null && (chosen.isReplyToSyncAsk() || agent.socAcc(chosen));
    return isOpened ? ASSyntax.createList(Records.of(chosen)) : new ListTermImpl();
  }

  private Term selectEvent(List<Term> records) {
    List<Event> offered = new ArrayList<>(records.size());
    records.forEach(each -> offered.add(Records.event(link, each)));
    Queue<Event> queue = new LinkedList<>(offered);
    Event chosen = agent.selectEvent(queue);
    Set<Event> known = identitySet(offered);
    Stream.concat(Stream.ofNullable(chosen), queue.stream()).filter(each -> !known.contains(each))
        .forEach(agent.getTS().getC()::addEvent);
    return selection(offered, chosen, queue);
  }

  private Term selectIntention(List<Term> ids) {
    List<Intention> offered = new ArrayList<>(ids.size());
    ids.forEach(each -> offered.add(link.intention((int) Records.number(each))));
    Queue<Intention> queue = new LinkedList<>(offered);
    int chosen = offered.indexOf(agent.selectIntention(queue));
    return selection(offered, chosen >= 0 ? offered.get(chosen) : null, queue);
  }

  private Term selectOption(List<Term> records) {
    List<Option> offered = new ArrayList<>(records.size());
    records.forEach(each -> offered.add(Records.option(link, each)));
    Option chosen;
    try {
      chosen = agent.selectOption(new ArrayList<>(offered));
    } catch (NoOptionException e) {
      chosen = null;
    }
    if (chosen != null && !offered.contains(chosen)) {
      throw new UnsupportedOperationException("Agent.selectOption must give one of its options");
    }
    return selection(offered, chosen, offered);
  }

  private static <T> Set<T> identitySet(Collection<T> items) {
    Set<T> set = Collections.newSetFromMap(new IdentityHashMap<>());
    set.addAll(items);
    return set;
  }

  /** selection(Chosen, Dropped), by their places among those offered. Chosen is -1 for none. */
  private static <T> Term selection(List<T> offered, T chosen, Collection<T> left) {
    Set<T> kept = identitySet(left);
    int place = -1;
    List<Integer> dropped = new ArrayList<>();
    for (int index = 0; index < offered.size(); index++) {
      if (offered.get(index) == chosen) {
        place = index;
      } else if (!kept.contains(offered.get(index))) {
        dropped.add(index);
      }
    }
    return Records.record("selection", place, dropped);
  }
}
