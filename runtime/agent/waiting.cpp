// Puts intentions to sleep, and wakes them.
#include "runtime/agent/agent.h"
#include "runtime/agent/introspection.h"
#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

bool is_waiting_for(const Intention& intention, Wait::Kind kind) {
  return intention.wait && intention.wait->kind == kind && !intention.wait->is_over;
}

}  // namespace

void Agent::wait(std::unique_ptr<Wait> wait, Time timeout) {
  Intention& intention = *current_;
  if (intention.state != Intention::State::running) return;  // A native action's query ended it.
  if (timeout != never || !wait->elapsed.is_empty()) wait->since = host_->now();
  wait->is_yield = wait->kind != Wait::Kind::answer && timeout == Time();
  intention.wait = std::move(wait);
  intention.state = Intention::State::waiting;
  extras().waits.add(intention, beliefs(), timeout);
  if (plans_.features().meta_events)
    note_state(intention, "waiting", reason_for_waiting(intention));
}

void Agent::wait_for(std::unique_ptr<Errand> errand, Term awaited) {
  auto waiting = std::make_unique<Wait>();
  waiting->kind = Wait::Kind::errand;
  waiting->awaited = std::move(awaited);
  waiting->errand = std::move(errand);
  wait(std::move(waiting), never);
}

void Agent::notice(TriggerKind kind, const Term& literal, const Annotations& annotations) {
  if (!extras_ || !extras_->waits.is_watching()) return;
  Unifier& unifier = worker().unifier;
  for (Intention* waiter : extras_->waits.concerned_by(kind, literal)) {
    if (!is_waiting_for(*waiter, Wait::Kind::event)) {
      retest(*waiter);
      continue;
    }
    const std::size_t mark = unifier.mark();
    if (unifier.try_unify(waiter->wait->awaited[0], renamed(annotations.on(literal)))) {
      note_change();
      wake(*waiter);
    }
    unifier.forget(mark);
  }
}

// A condition that calls actions may raise events, and so end any wait, its own included.
void Agent::retest(Intention& waiter) {
  if (!is_waiting_for(waiter, Wait::Kind::condition) || std::exchange(extras_->is_retesting, true))
    return;
  Unifier keeper;
  bool holds = false;
  std::unique_ptr<Failure> failure;
  try {
    const Onlooker onlooker(worker());
    holds = prove(Term(waiter.wait->awaited), keeper);
  } catch (...) {
    failure = overrun();
  }
  extras_->is_retesting = false;
  if ((!holds && !failure) || !is_waiting_for(waiter, Wait::Kind::condition)) return;
  waiter.wait->failure = std::move(failure);
  note_change();
  wake(waiter);
}

void Agent::wake(Intention& waiter) {
  extras_->waits.remove(waiter);
  waiter.wait->is_over = true;
  extras_->woken.push_back(waiter);
}

void Agent::fire_timers(Time now) {
  while (extras_->waits.next_due() <= now && worker().steps_left > 0) {
    Waits::Timer timer = extras_->waits.take_next_timer();
    if (timer.waiter == nullptr || !timer.waiter->wait->is_yield) note_change();
    if (timer.event) {
      post(std::move(timer.event));
    } else if (timer.waiter != nullptr) {
      timer.waiter->wait->timed_out = true;
      wake(*timer.waiter);
    } else if (Frame& goal = *timer.deadline; !goal.has_failed) {
      if (goal.extras->sole_owner == nullptr) worker().steps_left -= intention_count_;
      if (Intention* owner = owner_of(goal))
        abandon(*owner, goal, make_failure("deadline_reached"));
    }
  }
}

void Agent::run_deferred() {
  while (!extras_->woken.empty()) finish_waiting(extras_->woken.pop_front());
  if (extras_->meta_events.empty() || atomic_ != nullptr) return;
  Event* last_meta = nullptr;
  for (Event& event : events_) {
    if (event.kind < TriggerKind::goal_state) break;
    last_meta = &event;
  }
  while (!extras_->meta_events.empty()) {
    Event& event = extras_->meta_events.pop_front();
    events_.insert_after(std::exchange(last_meta, &event), event);
  }
}

void Agent::finish_waiting(Intention& waiter) {
  const std::unique_ptr<Wait> wait = std::move(waiter.wait);
  waiter.state = Intention::State::running;
  if (wait->kind == Wait::Kind::answer) {
    return finish_asking(waiter, *wait, wait->answer_at_timeout());
  }
  if (wait->errand) expect_reply();
  if (wait->failure) return fail(waiter, std::move(wait->failure));
  if (wait->errand && wait->errand->failure) return fail(waiter, std::move(wait->errand->failure));
  if (wait->errand && !wait->errand->result.is_empty())
    return finish_asking(waiter, *wait, wait->errand->result);
  if (!wait->elapsed.is_empty()) {
    static_cast<void>(
        Unifier().try_unify(wait->elapsed, Term(to_milliseconds(host_->now() - wait->since))));
  } else if (wait->timed_out && wait->kind != Wait::Kind::time) {
    return fail(waiter, make_failure("wait_timeout"));
  }
  if (waiter.is_suspended && plans_.has_meta_plans()) note_state(*waiter.top, "suspended");
  carry_on(waiter);
}

// As in Jason, a plan that ends with a wait is taken off only at its next turn.
void Agent::carry_on(Intention& waiter) {
  if (!waiter.is_suspended) note_state(waiter, "executing");
  waiter.top->step = waiter.top->step->next;
  make_runnable(waiter);
}

void Agent::test_conditions() {
  extras_->is_unsettled = false;
  Worker& own = worker();
  const std::uint8_t touched = own.touched;
  const Time clock_grain = own.clock_grain;
  const std::uint64_t random_state = random_.state();
  own.forget_readings();
  for (Intention* waiter : extras_->waits.unpredictable()) retest(*waiter);
  for (std::size_t index = 0; index < extras_->scopes.size(); ++index) {
    const FrameReference scope = share(extras_->scopes[index].get());
    const QueryCode& condition = scope->plan->goal_condition;
    if (condition.empty() || scope->has_failed) continue;
    std::unique_ptr<Failure> failure;
    try {
      // What the condition binds stays, which is harmless since the goal then ends.
      if (!run_nested(condition, scope->slots(), [] { return false; })) continue;
    } catch (...) {
      failure = overrun();
    }
    if (Intention* owner = owner_of(*scope)) {
      failure ? fail(*owner, *scope, std::move(failure)) : succeed(*owner, *scope);
      extras_->is_unsettled = true;
      note_change();
    }
  }
  extras_->condition_readings = own.readings();
  extras_->have_conditions_effects =
      own.has_touched(Touches::local) || own.has_touched(Touches::tracked) ||
      own.has_touched(Touches::serial) || random_.state() != random_state;
  own.touched |= touched;
  note_clock_reading(clock_grain);
}

}  // namespace conatus::engine
