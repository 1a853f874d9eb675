#include "runtime/agent/goals.h"

#include <algorithm>

#include "runtime/agent/explain.h"
#include "runtime/agent/goal_states.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/mail.h"
#include "runtime/agent/overruns.h"

namespace conatus::engine::goals {
namespace {

using State = Intention::State;

// Takes off a frame that has succeeded, and all above it. Gives whether the intention goes on.
bool leave(Agent& agent, Intention& intention, Frame& frame) {
  const FrameReference alive = share(&frame);
  if (frame.is_watched && frame.is(TriggerKind::goal_failed)) {
    // A failure plan that finishes achieves its goal.
    goal_states::note(agent, TriggerKind::goal_added, frame.whole(), "achieved");
    goal_states::note(agent, TriggerKind::goal_added, frame.whole(), "finished");
  }
  Frame* caller = frame.continuation();
  const bool is_reaction = frame.role == Frame::Role::reaction;
  if (caller == nullptr) mail::answer_question(agent, frame);
  unwind(agent, intention, caller, "achieved");
  if (caller == nullptr || is_reaction) {
    agent.intentions().end(intention);
    return false;
  }
  if (caller->outputs != 0) return_results(agent, *caller, frame);
  caller->go_to_next_step();
  return true;
}

void go_on(Agent& agent, Intention& intention) {
  intention.top->step() != nullptr ? agent.intentions().make_runnable(intention)
                                   : finish_plans(agent, intention);
}

}  // namespace

void advance(Agent& agent, Intention& intention) {
  intention.top->go_to_next_step();
  go_on(agent, intention);
}

void finish_plans(Agent& agent, Intention& intention) {
  Intentions& intentions = agent.intentions();
  do {
    Frame& frame = *intention.top;
    if (frame.plan().has_goal_condition() && frame.has_trigger()) [[unlikely]] {
      intention.wait = std::make_unique<Wait>();
      intention.wait->kind = Wait::Kind::goal_condition;
      intention.state = State::waiting;
      if (intentions.atomic() == &intention && !frame.is_atomic) intentions.end_atomic();
      return;
    }
    if (!leave(agent, intention, frame)) return;
  } while (intention.top->step() == nullptr);
  // As in Jason, the turn after an atomic plan still belongs to its intention.
  intentions.atomic() == &intention && !intention.is_suspended
      ? intentions.enqueue(intention)
      : intentions.make_runnable(intention);
}

void return_results(Agent& agent, Frame& caller, Frame& callee) {
  const Step& step = *caller.step();
  Unifier& unifier = agent.worker().unifier;
  const auto unify = [&](const Term& posted, const Term& result) {
    const std::size_t mark = unifier.mark();
    static_cast<void>(unifier.try_unify(posted, resolve(result, &agent)));
    unifier.forget(mark);
  };
  unsigned outputs = std::exchange(caller.outputs, 0);
  try {
    if (outputs == Frame::whole_goal) {
      return unify(std::exchange(caller.extras->posted, {}),
                   callee.answer.is_empty() ? callee.literal() : callee.answer);
    }
    const Term* results =
        callee.answer.is_empty() ? callee.slots() : arguments_of(callee.answer).data();
    for (; outputs != 0 && results != nullptr; outputs &= outputs - 1) {
      const auto index = static_cast<std::size_t>(std::countr_zero(outputs));
      Term& slot = caller.slots()[step.arguments[index].slot_index()];
      slot.is_empty() ? slot.fill(resolve(results[index], &agent)) : unify(slot, results[index]);
    }
  } catch (const TermError& error) {
    report_condition_error(agent, error, step);
  }
}

void unwind(Agent& agent, Intention& intention, const Frame* kept, KnownName state) {
  while (intention.top.get() != kept) {
    end_frame(agent, intention, *intention.top, state);
    intention.top = share(intention.top->caller);
  }
}

void end_frame(Agent& agent, const Intention& intention, Frame& frame, KnownName state) {
  if (frame.has_ended) return;
  frame.has_ended = true;
  agent.worker().publish(&Subscriber::after_plan, agent, frame, known(state));
  const bool was_handled = frame.has_failed && known(state).is("achieved");
  if (frame.is_watched && !was_handled) {
    if (!frame.has_failed) goal_states::note(agent, frame, state);
    goal_states::note(agent, frame.plan().kind, frame.whole(), "finished");
  }
  if (known(state).is("dropped")) frame.has_failed = true;  // For whoever still holds it.
  if (!frame.extras) return;
  if (frame.extras->deadline) agent.extras()->waits.cancel_timer(frame.extras->deadline);
  if (const std::unique_ptr<Message> question = std::move(frame.extras->question))
    mail::reply(agent, *question, "untell", question->content);
  if (frame.extras->open_branches > 1 || frame.extras->has_had_reaction ||
      (frame.is_scope() && frame.extras->sole_owner != &intention))
    drop_others_on(agent, frame, intention);
  if (frame.is_scope()) agent.extras()->scopes.remove(frame);
}

void interrupt(Agent& agent, Intention& intention) {
  if (intention.state == State::runnable) agent.intentions().dequeue(intention);
  if (intention.state == State::posted) agent.events().withdraw(*intention.event);
  if (AgentExtras* extras = agent.extras(); extras != nullptr && intention.wait) {
    extras->waits.remove(intention);
    if (intention.wait->is_over) extras->waits.woken().remove(intention);
  }
  intention.wait.reset();
  intention.failure.reset();
  intention.state = State::running;
}

// As in Jason, the intention goes on even if it was suspended, and ^! plans hear no result of
// the subgoals.
void cut_short(Agent& agent, Intention& intention, const Frame& goal) {
  interrupt(agent, intention);
  intention.is_suspended = intention.suspended_itself = false;
  for (Frame* frame = intention.top.get(); frame != &goal; frame = frame->caller)
    frame->is_unannounced = true;
}

void succeed(Agent& agent, Intention& intention, Frame& goal) {
  const bool was_running = intention.state == State::running || intention.state == State::runnable;
  cut_short(agent, intention, goal);
  if (!leave(agent, intention, goal)) return;
  if (!was_running && intention.top->step() != nullptr)
    goal_states::note(agent, intention, "executing");
  go_on(agent, intention);
}

void succeed(Agent& agent, Event& goal) {
  const std::unique_ptr<Event> event = agent.events().withdraw(goal);
  goal_states::note(agent, goal, "achieved");
  goal_states::note(agent, goal, "finished");
  if (Intention* intention = event->intention) {
    intention->top->forget_subgoal();
    advance(agent, *intention);
  }
}

void drop(Agent& agent, Intention& intention) {
  if (intention.state == State::ended) return;
  interrupt(agent, intention);
  for (Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    end_frame(agent, intention, *frame, "dropped");
    // The frames below go on for as long as another branch does.
    if (frame->role == Frame::Role::reaction) break;
    if (frame->role == Frame::Role::branch && frame->caller->extras->open_branches > 1) {
      --frame->caller->extras->open_branches;
      frame->caller->extras->has_lost_branch = true;
      break;
    }
  }
  agent.intentions().end(intention);
}

void drop(Agent& agent, Event& event) {
  const std::unique_ptr<Event> dropped = agent.events().withdraw(event);
  goal_states::note(agent, event, "dropped");
  goal_states::note(agent, event, "finished");
  if (event.intention != nullptr) drop(agent, *event.intention);
}

void drop_others_on(Agent& agent, const Frame& frame, const Intention& spared) {
  const auto [family, first, last_before] = frame.extras->sharing;
  std::vector<Intention*> others =
      agent.intentions().of_family(family, spared.id == first ? last_before + 1 : first);
  std::erase_if(others,
                [&](const Intention* each) { return each == &spared || !each->holds(frame); });
  for (Intention* other : others) drop(agent, *other);
}

void suspend(Agent& agent, Intention& intention, const Frame* goal) {
  if (std::exchange(intention.is_suspended, true)) return;
  agent.worker().attention = true;  // It may be the one that is running.
  goal_states::note(agent, intention, "suspended", Term::atom("suspend_ia"),
                    intention.wait ? goal : nullptr);
  if (intention.state == State::runnable) {
    agent.intentions().dequeue(intention);
    intention.state = State::parked;
  }
  if (intention.state != State::posted) return;
  agent.events().hold(agent.events().withdraw(*intention.event));
  intention.state = State::posted;
}

void suspend(Agent& agent, Event& event) {
  if (event.is_held) return;
  goal_states::note(agent, event, "suspended", Term::atom("suspend_ia"));
  if (event.intention != nullptr) return suspend(agent, *event.intention);
  agent.events().hold(agent.events().withdraw(event));
}

void resume(Agent& agent, Intention& intention) {
  if (!std::exchange(intention.is_suspended, false)) return;
  intention.suspended_itself = false;
  if (goal_states::are_watched(agent)) {
    goal_states::note(agent, intention, "resumed", Term::atom("resume_ia"));
    if (intention.wait) {
      goal_states::note(agent, intention, "waiting", reason_for_waiting(intention));
    } else if (intention.state == State::parked) {
      goal_states::note(agent, intention, "executing");
    }
  }
  if (intention.state == State::parked) agent.intentions().make_runnable(intention);
  if (intention.state != State::posted) return;
  agent.events().push(agent.events().withdraw(*intention.event),
                      &intention == agent.intentions().atomic());
  intention.state = State::posted;
}

void resume(Agent& agent, Event& event) {
  if (!event.is_held) return;
  goal_states::note(agent, event, "resumed", Term::atom("resume_ia"));
  if (event.intention != nullptr) return resume(agent, *event.intention);
  agent.events().push(agent.events().withdraw(event));
}

void fork(Agent& agent, Intention& intention) {
  const FrameReference parent = share(intention.top.get());
  const std::vector<const Step*>& branches = parent->step()->branches;
  overruns::require_room_for_intentions(agent, branches.size() - 1);
  FrameExtras& extras = parent->more();
  extras.open_branches = static_cast<std::uint32_t>(branches.size());
  extras.has_lost_branch = false;
  if (!parent->is_scope()) extras.sharing = agent.intentions().begin_sharing(intention);
  if (std::exchange(intention.is_sole_owner, false)) {
    for (Frame* each = parent.get(); each != nullptr; each = each->caller) {
      if (each->extras) {
        each->extras->sole_owner = nullptr;
        each->extras->sharing.family = intention.family;
      }
      if (each->role == Frame::Role::branch) break;  // An earlier fork did the rest.
    }
  }
  for (const Step* const& first : branches) {
    FrameReference branch = inner_frame(Frame::Role::branch, parent->code, *parent);
    Renaming renaming;
    std::ranges::transform(parent->values(), branch->slots(), std::ref(renaming));
    branch->pc = first->pc;
    Intention& runner =
        &first == branches.data() ? intention : agent.intentions().add_to(intention.family);
    runner.top = std::move(branch);
    agent.intentions().make_runnable(runner);
  }
}

void join(Agent& agent, Intention& intention) {
  Frame& branch = *intention.top;
  Frame& parent = *branch.caller;
  if (parent.step()->races) {
    drop_others_on(agent, parent, intention);
  } else if (parent.extras->open_branches > 1) {
    --parent.extras->open_branches;
    return agent.intentions().end(intention);
  } else if (parent.extras->has_lost_branch) {
    return drop(agent, intention);
  }
  parent.extras->open_branches = 0;
  Unifier& unifier = agent.worker().unifier;
  for (std::size_t index = 0; index < branch.slot_count; ++index) {
    Term& slot = parent.slots()[index];
    const Term& value = branch.slots()[index];
    if (slot.is_empty()) {
      slot = resolve(value);
    } else if (!slot.is_ground() && !value.is_empty()) {
      static_cast<void>(unifier.try_unify(slot, resolve(value)));
    }
  }
  unifier.forget(0);
  intention.top = share(&parent);
  advance(agent, intention);
}

}  // namespace conatus::engine::goals
