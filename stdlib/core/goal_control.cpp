// Starts, ends and suspends goals and intentions.
#include <fmt/format.h>

#include "runtime/agent/events.h"
#include "runtime/agent/failures.h"
#include "runtime/agent/goals.h"
#include "runtime/agent/introspection.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

Agent& controlling_agent(const Call& call) {
  Agent& agent = agent_of(call);
  if (!agent.worker().is_evaluating) return agent;
  throw TermError(fmt::format("{} cannot be used inside a function or the condition of a .wait",
                              call.signature().name()));
}

// Oldest first. `visit` may end any of them.
void for_each_intention(Agent& agent, absl::FunctionRef<void(Intention&)> visit) {
  for (Intention* intention : agent.intentions().all()) {
    meter::tick();
    if (intention->state != Intention::State::ended) visit(*intention);
  }
}

bool drop_intention(Call& call) {
  Agent& agent = controlling_agent(call);
  if (call.size() == 0) {
    if (agent.intentions().current() != nullptr) goals::drop(agent, *agent.intentions().current());
    return true;
  }
  for_intentions_with(agent, call.pattern(0),
                      [&](Intention& each, Frame& /*goal*/) { goals::drop(agent, each); });
  return true;
}

bool drop_event(Call& call) {
  Agent& agent = controlling_agent(call);
  for_events_with(agent, call.pattern(0), [&](Event& event) { goals::drop(agent, event); });
  return true;
}

bool drop_desire(Call& call) {
  if (call.size() == 0) return drop_intention(call);
  Agent& agent = controlling_agent(call);
  drop_desires(agent, call.pattern(0));
  return true;
}

bool drop_future_intention(Call& call) {
  Agent& agent = controlling_agent(call);
  const auto will_post = [&](const Frame& frame) {
    for (const Step* step = frame.plan().entry; step != nullptr; step = step->next) {
      if (step->kind == StepKind::achieve &&
          call.unifier().unifiable(renamed(substitute(step->formula, frame.values())),
                                   call.literal(0))) {
        return true;
      }
    }
    return false;
  };
  for_each_intention(agent, [&](Intention& each) {
    if (each.top && will_post(*each.top)) goals::drop(agent, each);
  });
  return true;
}

bool drop_all_events(Call& call) {
  Agent& agent = controlling_agent(call);
  while (Event* event = agent.events().first_pending()) goals::drop(agent, *event);
  return true;
}

bool drop_all_intentions(Call& call) {
  Agent& agent = controlling_agent(call);
  for_each_intention(agent, [&](Intention& each) {
    if (&each != agent.intentions().current()) goals::drop(agent, each);
  });
  if (AgentExtras* extras = agent.extras()) extras->waits.cancel_scheduled_events();
  return true;
}

bool drop_all_desires(Call& call) { return drop_all_events(call) && drop_all_intentions(call); }

bool succeed_goal(Call& call) {
  Agent& agent = controlling_agent(call);
  for_intentions_with(agent, call.pattern(0),
                      [&](Intention& each, Frame& goal) { goals::succeed(agent, each, goal); });
  for_events_with(agent, call[0], [&](Event& event) { goals::succeed(agent, event); });
  return true;
}

bool fail_goal(Call& call) {
  Agent& agent = controlling_agent(call);
  for_intentions_with(agent, call.pattern(0), [&](Intention& each, Frame& goal) {
    failures::abandon(agent, each, goal, make_failure("fail_goal"));
  });
  for_events_with(agent, call[0], [&](Event& event) {
    failures::fail_event(agent, *agent.events().withdraw(event), make_failure("fail_goal"));
  });
  return true;
}

bool done(Call& call) {
  call.require_body();
  Agent& agent = agent_of(call);
  Frame* goal = agent.intentions().current()->top.get();
  const auto can_be_done = [](const Frame& frame) {
    return frame.is(TriggerKind::goal_added) || (frame.is_scope());
  };
  while (goal != nullptr && !can_be_done(*goal)) goal = goal->caller;
  if (Intention* owner = goal != nullptr ? agent.intentions().owner_of(*goal) : nullptr)
    goals::succeed(agent, *owner, *goal);
  return true;
}

bool fail(Call& call) {
  if (call.size() == 0 || !call.in_body()) return false;
  std::unique_ptr<Failure> failure = make_failure("internal_action");
  failure->annotations = renamed(make_list(call.arguments()));
  failures::fail(agent_of(call), *agent_of(call).intentions().current(), std::move(failure));
  return true;
}

bool suspend(Call& call) {
  Agent& agent = controlling_agent(call);
  if (call.size() == 0) {
    call.require_body();
    goals::suspend(agent, *agent.intentions().current());
    agent.intentions().current()->suspended_itself = true;
    return true;
  }
  for_events_with(agent, call.pattern(0), [&](Event& event) { goals::suspend(agent, event); });
  for_intentions_with(agent, call[0],
                      [&](Intention& each, Frame& goal) { goals::suspend(agent, each, &goal); });
  return true;
}

bool resume(Call& call) {
  Agent& agent = controlling_agent(call);
  for_events_with(agent, call.pattern(0), [&](Event& event) { goals::resume(agent, event); });
  // Goals that suspended themselves take turns: Jason programs use that as a queue.
  Term next_in_line;
  for_intentions_with(agent, call[0], [&](Intention& each, Frame& goal) {
    if (each.suspended_itself && next_in_line.is_empty()) next_in_line = goal.literal();
    if (!each.suspended_itself || equal(next_in_line, goal.literal())) goals::resume(agent, each);
  });
  return true;
}

bool signal(Call& call) {
  if (agent_of(call).count_backlog() >= meter::limits().backlog) {
    throw LimitError(fmt::format("{} has too much left to deal with to take an event",
                                 agent_of(call).name().text()),
                     meter::limits(), &Limits::backlog);
  }
  const Term trigger = to_trigger(agent_of(call), call[0]);
  const auto kind = operator_of<TriggerKind>(trigger);
  if (call.size() > 1 && call[1].is_atom() && call[1].text() == "type_signal") {
    events::raise(
        agent_of(call),
        spelling(kind).starts_with('-') ? TriggerKind::belief_removed : TriggerKind::belief_added,
        add_annotations(trigger[0], make_pair(known("signal"), Term::nil())));
  } else {
    events::raise(agent_of(call), kind, trigger[0]);
  }
  return true;
}

}  // namespace

void install_goal_control(Library& library) {
  using enum Touches;
  library.action(".drop_intention[(+Goal)]", local, drop_intention, R"(
      Ends each intention that has Goal. No failure plan runs. With no Goal, it ends the intention
      that calls it.
      > !ring. !answer.
      > +!ring <- .print("ring"); .wait(1000); !ring.
      > +!answer <- .wait(1500); .drop_intention(ring).
      ring
      ring)");
  library.action(".drop_event(+Goal)", local, drop_event, R"(
      Removes the events for Goal that the agent has not yet handled.
      > !start.
      > @[atomic] +!start <- !!do(nap); !!do(work); .drop_event(do(nap)).
      > +!do(What) <- .print(What).
      work)");
  library.action(".drop_desire[(+Goal)]", local, drop_desire, R"(
      Removes the pending events for Goal, and ends each intention that has Goal. It is .drop_event
      and .drop_intention together.
      > !start.
      > +!start <- !!do(nap); !!do(work); .drop_desire(do(nap)).
      > +!do(What) <- .wait(1000); .print(What).
      work)");
  library.action(".drop_future_intention(+Goal)", local, drop_future_intention, R"(
      Ends each intention whose current plan has a step that posts Goal.
      > !evening. !fast.
      > +!evening <- .wait(1000); !eat.
      > +!fast <- .wait(10); .drop_future_intention(eat); .print(.count(.intend(evening))).
      0)");
  library.action(".drop_all_events", local, drop_all_events, R"(
      Removes every event that the agent has not yet handled.
      > !start.
      > @[atomic] +!start <- !!do(nap); !!do(read); .drop_all_events; !!do(work).
      > +!do(What) <- .print(What).
      work)");
  library.action(".drop_all_intentions", local, drop_all_intentions, R"(
      Ends every other intention of this agent. It also cancels the events that .at has scheduled.
      > !nap. !alarm.
      > +!nap <- .wait(1000); .print("rested").
      > +!alarm <- .wait(10); .drop_all_intentions; .print("fire!").
      fire!)");
  library.action(".drop_all_desires", local, drop_all_desires, R"(
      Removes every pending event, and ends every other intention. It is .drop_all_events and
      .drop_all_intentions together.
      > !start.
      > +!start <- !!do(nap); !!do(read); .drop_all_desires; !!do(flee).
      > +!do(What) <- .wait(1000); .print(What).
      flee)");
  library.action(".succeed_goal(+Goal)", local, succeed_goal, R"(
      Ends Goal as if its plan had finished.
      > !leave. !help.
      > +!leave <- !find(keys); .print("off we go").
      > +!find(_) <- .wait(found).
      > +!help <- .wait(1000); .succeed_goal(find(keys)).
      off we go)");
  library.action(".fail_goal(+Goal)", local, fail_goal, R"(
      Ends Goal as if its plan had failed.
      > !find(keys). !give_up.
      > +!find(_) <- .wait(found).
      > -!find(What) <- .print("no ", What).
      > +!give_up <- .wait(1000); .fail_goal(find(keys)).
      no keys)");
  library.action(".done", local, done, R"(
      Ends the current goal as a success. The rest of its plan is skipped.
      > !leave.
      > +!leave <- !find(keys); .print("off we go").
      > +!find(_) <- .done; .print("still looking").
      off we go)");
  library.action(".fail[(+Annotation...)]", nothing, fail, R"(
      Makes the plan fail. A failure plan gets each Annotation on its event.
      > !pay.
      > +!pay <- .fail(short_by(3)).
      > -!pay[short_by(N)] <- .print("short by ", N).
      short by 3)");
  library.action(".suspend[(+Goal)]", local, suspend, R"(
      Pauses each intention that has Goal, until .resume. With no Goal, it pauses the intention that
      calls it.
      > !read. !answer.
      > +!read <- .wait(100); .print("the end").
      > +!answer <- .wait(10); .suspend(read); .wait(1000); .print("bye"); .resume(read).
      bye
      the end)");
  library.action(".resume(+Goal)", local, resume, R"(
      Lets the intentions that have Goal go on, after .suspend has paused them.
      > !sleep. !wake.
      > +!sleep <- .suspend; .print("awake").
      > +!wake <- .wait(1000); .print("ring"); .resume(sleep).
      ring
      awake)");
  library.action(".signal(+Event[, +Type])", local, signal, R"(
      Raises Event, and changes no belief. If Type is `type_signal`, the event has the annotation
      `signal`, as if another agent had sent it.
      > !knock.
      > +!knock <- .signal({+knocked}).
      > +knocked : not knocked <- .print("an event, and no belief").
      an event, and no belief)");
}

}  // namespace conatus::engine::core
