// How intentions and their frames start, move on and end.
#include <algorithm>
#include <ranges>

#include "runtime/agent/agent.h"
#include "runtime/agent/introspection.h"
#include "runtime/term/list.h"
#include "runtime/term/print.h"

namespace conatus::engine {

namespace {

// Watching a goal must not fail it, nor take its steps, nor make the walk of a long list quadratic.
std::string text_to_watch(const Term& goal) {
  constexpr std::uint64_t longest = 1000;
  const Limits limits = {.text = longest};
  const meter::Scope unpaid(limits);
  try {
    return to_string(goal, Style::source);
  } catch (const LimitError&) {
    return abridged(goal);
  }
}

}  // namespace

using State = Intention::State;

Intention& Agent::new_intention() {
  auto* intention = new Intention;
  intention->id = ++last_intention_;
  ++intention_count_;
  intention->older = newest_;
  if (newest_ != nullptr) newest_->newer = intention;
  newest_ = intention;
  return *intention;
}

// The intention is in no queue. It is freed later, so that whoever holds it can see that it ended.
void Agent::end(Intention& intention) {
  (intention.newer != nullptr ? intention.newer->older : newest_) = intention.older;
  if (intention.older != nullptr) intention.older->newer = intention.newer;
  if (atomic_ == &intention) atomic_ = nullptr;
  --intention_count_;
  intention.state = State::ended;
  intention.next = std::exchange(ended_, &intention);
}

std::vector<Intention*> Agent::intentions() const {
  std::vector<Intention*> all;
  for (Intention* each = newest_; each != nullptr; each = each->older) all.push_back(each);
  std::ranges::reverse(all);
  return all;
}

std::vector<Event*> Agent::pending_events() const {
  std::vector<Event*> all;
  for (Event& event : events_) all.push_back(&event);
  if (extras_) {
    for (Event& event : extras_->held_events) all.push_back(&event);
  }
  return all;
}

Intention* Agent::owner_of(const Frame& frame) const {
  if (frame.extras && frame.extras->sole_owner != nullptr && !frame.has_ended)
    return frame.extras->sole_owner;
  for (Intention* intention : intentions()) {
    for (const Frame* each = intention->top.get(); each != nullptr; each = each->caller) {
      if (each == &frame) return intention;
      if (each->role == Frame::Role::reaction) break;
    }
  }
  return nullptr;
}

void Agent::pop_finished(Intention& intention) {
  do {
    Frame& frame = *intention.top;
    if (frame.extras || frame.references > 1 || frame.role != Frame::Role::plan ||
        plans_.features().meta_events) [[unlikely]] {
      return pop_with_care(intention);
    }
    Frame* caller = frame.caller;
    if (caller == nullptr) {
      intention.top.reset();
      return end(intention);
    }
    const Term& answer = frame.answer.is_empty() ? frame.literal : frame.answer;
    if (!answer.is_ground()) return_answer(*caller, answer);
    caller->step = caller->step->next;
    intention.top.reset(std::exchange(frame.caller, nullptr));
  } while (intention.top->step == nullptr);
  go_on_after_plan(intention);
}

[[gnu::noinline]] void Agent::pop_with_care(Intention& intention) {
  do {
    Frame& frame = *intention.top;
    if (!frame.plan->goal_condition.empty() && frame.has_trigger()) [[unlikely]] {
      intention.wait = std::make_unique<Wait>();
      intention.wait->kind = Wait::Kind::goal_condition;
      intention.state = State::waiting;
      if (atomic_ == &intention && !frame.is_atomic) atomic_ = nullptr;
      return;
    }
    if (!leave(intention, frame)) return;
  } while (intention.top->step == nullptr);
  go_on_after_plan(intention);
}

[[gnu::always_inline]] inline void Agent::go_on_after_plan(Intention& intention) {
  if (atomic_ != &intention || intention.is_suspended) [[likely]]
    return make_runnable(intention);
  // As in Jason, the turn after an atomic plan still belongs to its intention.
  intention.state = State::runnable;
  runnable_.insert_after(nullptr, intention);
}

// Takes off a frame that has succeeded, and all above it. Gives whether the intention goes on.
bool Agent::leave(Intention& intention, Frame& frame) {
  const Term answer = frame.answer.is_empty() ? frame.literal : frame.answer;
  Frame* caller = frame.role == Frame::Role::handler ? frame.extras->resumes : frame.caller;
  if (plans_.features().meta_events && frame.is(TriggerKind::goal_failed)) {
    // A failure plan that finishes achieves its goal.
    note_state(TriggerKind::goal_added, frame.whole(), "achieved");
    note_state(TriggerKind::goal_added, frame.whole(), "finished");
  }
  if (frame.role == Frame::Role::reaction) caller = nullptr;
  answer_question(frame, caller, answer);
  unwind(intention, frame.role == Frame::Role::reaction ? frame.caller : caller, "achieved");
  if (caller == nullptr) {
    end(intention);
    return false;
  }
  if (!answer.is_ground()) return_answer(*caller, answer);
  caller->step = caller->step->next;
  return true;
}

[[gnu::always_inline]] inline void Agent::return_answer(Frame& caller, const Term& answer) {
  const Step& step = *caller.step;
  try {
    if (caller.extras && !caller.extras->posted.is_empty()) [[unlikely]] {
      const Term posted = std::move(caller.extras->posted);
      Unifier& unifier = worker().unifier;
      const std::size_t mark = unifier.mark();
      static_cast<void>(unifier.try_unify(posted, resolve(answer, this)));
      unifier.forget(mark);
      return;
    }
    if (!step.has_key || !answer.is_structure() || step.recurs) return;
    for (std::uint64_t lone = step.lone_slots; lone != 0; lone &= lone - 1) {
      const std::size_t index = static_cast<std::size_t>(std::countr_zero(lone)) + 1;
      Term& slot = caller.slots()[step.literal[index].slot_index()];
      if (slot.is_empty()) slot.fill(resolve(answer[index], this));
    }
  } catch (const TermError& error) {
    warn(error, {.span = step.span});
  }
}

void Agent::unwind(Intention& intention, const Frame* kept, KnownName state) {
  while (intention.top.get() != kept) {
    end_frame(intention, *intention.top, state);
    intention.top = share(intention.top->caller);
  }
}

void Agent::end_frame(const Intention& intention, Frame& frame, KnownName state) {
  if (std::exchange(frame.has_ended, true)) return;
  if (worker().monitor != nullptr) worker().monitor->after_plan(*this, frame, known(state));
  const bool was_handled = frame.has_failed && known(state).is("achieved");
  if (plans_.features().meta_events && frame.has_trigger() && !was_handled) {
    if (!frame.has_failed) note_state(frame, state);
    note_state(frame.plan->kind, frame.whole(), "finished");
  }
  if (known(state).is("dropped")) frame.has_failed = true;  // For whoever still holds it.
  if (!frame.extras) return;
  if (frame.extras->deadline) extras_->waits.cancel_timer(frame.extras->deadline);
  if (const std::unique_ptr<Message> question = std::move(frame.extras->question)) {
    reply(*question, "untell", question->content);
  }
  if (frame.extras->open_branches > 1 || frame.extras->is_scope) drop_others_on(frame, intention);
  if (frame.extras->is_scope) {
    // It is usually the newest.
    auto& scopes = extras_->scopes;
    const auto found =
        std::ranges::find(scopes.rbegin(), scopes.rend(), &frame, &FrameReference::get);
    if (found != scopes.rend()) scopes.erase(std::prev(found.base()));
  }
}

void Agent::drop_others_on(const Frame& frame, const Intention& spared) {
  const auto [first, last_before] = frame.extras->sharing;
  const std::uint64_t least = spared.id == first ? last_before + 1 : first;
  std::vector<Intention*> others;
  for (Intention* each = newest_; each != nullptr && each->id >= least; each = each->older) {
    if (each != &spared && each->holds(frame)) others.push_back(each);
  }
  for (Intention* other : std::views::reverse(others)) drop(*other);
}

// Takes the intention out of whatever it is in, as if it were running.
void Agent::interrupt(Intention& intention) {
  if (intention.state == State::runnable) runnable_.remove(intention);
  if (intention.state == State::posted) withdraw(*intention.event);
  if (intention.wait && extras_) {
    extras_->waits.remove(intention);
    if (intention.wait->is_over) extras_->woken.remove(intention);
  }
  intention.wait.reset();
  intention.failure.reset();
  intention.state = State::running;
}

std::unique_ptr<Event> Agent::withdraw(Event& event) {
  (std::exchange(event.is_held, false) ? extras_->held_events : events_).remove(event);
  if (event.intention != nullptr) event.intention->state = State::running;
  return std::unique_ptr<Event>(&event);
}

void Agent::drop(Intention& intention) {
  if (intention.state == State::ended) return;
  interrupt(intention);
  for (Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    end_frame(intention, *frame, "dropped");
    // The frames below go on for as long as another branch does.
    if (frame->role == Frame::Role::reaction) break;
    if (frame->role == Frame::Role::branch && frame->caller->extras->open_branches > 1) {
      --frame->caller->extras->open_branches;
      frame->caller->extras->has_lost_branch = true;
      break;
    }
  }
  end(intention);
}

void Agent::drop(Event& event) {
  const std::unique_ptr<Event> dropped = withdraw(event);
  if (plans_.features().meta_events) {
    note_state(event.kind, event.whole(), "dropped");
    note_state(event.kind, event.whole(), "finished");
  }
  if (event.intention != nullptr) drop(*event.intention);
}

void Agent::drop_all_events() {
  while (!events_.empty()) drop(*events_.front());
  while (extras_ && !extras_->held_events.empty()) drop(*extras_->held_events.front());
}

void Agent::cancel_scheduled_events() {
  if (extras_) extras_->waits.cancel_scheduled_events();
}

// As in Jason, the intention goes on even if it was suspended, and ^! plans hear no result of
// the subgoals.
void Agent::cut_short(Intention& intention, const Frame& goal) {
  interrupt(intention);
  intention.is_suspended = intention.suspended_itself = false;
  for (Frame* frame = intention.top.get(); frame != &goal; frame = frame->caller)
    frame->is_unannounced = true;
}

void Agent::succeed(Intention& intention, Frame& goal) {
  const bool was_running = intention.state == State::running || intention.state == State::runnable;
  cut_short(intention, goal);
  if (!leave(intention, goal)) return;
  if (!was_running && intention.top->step != nullptr) note_state(intention, "executing");
  advance(intention, intention.top->step);
}

void Agent::succeed(Event& goal) {
  const std::unique_ptr<Event> event = withdraw(goal);
  if (plans_.features().meta_events) {
    note_state(event->kind, event->whole(), "achieved");
    note_state(event->kind, event->whole(), "finished");
  }
  if (Intention* intention = event->intention) {
    if (intention->top->extras) intention->top->extras->posted.clear();
    advance(*intention, intention->top->step->next);
  }
}

void Agent::suspend(Intention& intention, const Frame* goal) {
  if (std::exchange(intention.is_suspended, true)) return;
  note_state(intention, "suspended", Term::atom("suspend_ia"), intention.wait ? goal : nullptr);
  if (intention.state == State::runnable) {
    runnable_.remove(intention);
    intention.state = State::parked;
  }
  if (intention.state != State::posted) return;
  hold(withdraw(*intention.event));
  intention.state = State::posted;
}

void Agent::suspend(Event& event) {
  if (is_held(event)) return;
  if (plans_.features().meta_events)
    note_state(event.kind, event.whole(), "suspended", Term::atom("suspend_ia"));
  if (event.intention != nullptr) return suspend(*event.intention);
  hold(withdraw(event));
}

void Agent::resume(Intention& intention) {
  if (!std::exchange(intention.is_suspended, false)) return;
  intention.suspended_itself = false;
  note_state(intention, "resumed", Term::atom("resume_ia"));
  if (intention.wait) {
    note_state(intention, "waiting", reason_for_waiting(intention));
  } else if (intention.state == State::parked) {
    note_state(intention, "executing");
  }
  if (intention.state == State::parked) make_runnable(intention);
  if (intention.state != State::posted) return;
  std::unique_ptr<Event> event = withdraw(*intention.event);
  &intention == atomic_ ? events_.push_front(std::move(event)) : events_.push(std::move(event));
  intention.state = State::posted;
}

void Agent::resume(Event& event) {
  if (!is_held(event)) return;
  if (plans_.features().meta_events)
    note_state(event.kind, event.whole(), "resumed", Term::atom("resume_ia"));
  if (event.intention != nullptr) return resume(*event.intention);
  events_.push(withdraw(event));
}

void Agent::hold(std::unique_ptr<Event> event) {
  event->is_held = true;
  extras().held_events.push(std::move(event));
}

void Agent::report_state(TriggerKind kind, const Term& goal, KnownName state, const Term& reason) {
  if (kind != TriggerKind::goal_added && kind != TriggerKind::test_added) return;
  // These three would only repeat, for every goal on the stack, what the others say. So would a
  // failure that comes from a subgoal, whose reason is an empty string.
  const Term name = known(state);
  if (plans_.are_goals_watched() && !name.is("executing") && !name.is("waiting") &&
      !name.is("finished") && !reason.is_string()) {
    auto output = std::make_unique<Output>();
    output->goal_change = std::make_unique<GoalChange>(GoalChange{
        (kind == TriggerKind::goal_added ? "!" : "?") + text_to_watch(without_own_source(goal)),
        to_text(name), reason.is_empty() ? "" : to_text(reason)});
    output_.push(std::move(output));
  }
}

void Agent::note_state(TriggerKind kind, const Term& goal, KnownName state, const Term& reason) {
  if (kind != TriggerKind::goal_added && kind != TriggerKind::test_added) return;
  report_state(kind, goal, state, reason);
  const TriggerKind meta =
      kind == TriggerKind::goal_added ? TriggerKind::goal_state : TriggerKind::test_state;
  if (!plans_.has_plans(meta, Key(goal), goal)) return;
  const Term why = make_structure(known("reason"), reason.is_empty() ? Term::string("") : reason);
  const Term annotation =
      with_annotations(make_structure(known("state"), known(state)), make_list({&why, 1}));
  const Term literal = add_annotations(renamed(goal), make_list({&annotation, 1}));
  auto event = std::make_unique<Event>();
  event->kind = meta;
  event->literal = without_annotations(literal);
  event->annotations = Annotations::of(annotations_of(literal));
  extras().meta_events.push(std::move(event));
}

void Agent::note_state(const Frame& frame, KnownName state, const Term& reason) {
  frame.is_unannounced ? report_state(frame.plan->kind, frame.whole(), state, reason)
                       : note_state(frame.plan->kind, frame.whole(), state, reason);
}

// Observers hear of every goal on the stack. As in Jason, ^! plans hear of only one.
void Agent::note_state(const Intention& intention, KnownName state, const Term& reason,
                       const Frame* goal) {
  if (!plans_.features().meta_events) return;
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (!frame->has_trigger() || frame->has_failed) continue;
    if (goal == nullptr) goal = frame;
    frame == goal ? note_state(*frame, state, reason)
                  : report_state(frame->plan->kind, frame->whole(), state, reason);
  }
}

}  // namespace conatus::engine
