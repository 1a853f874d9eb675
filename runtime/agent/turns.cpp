// How long an agent's turn lasts, and when it needs the next.
#include "runtime/agent/agent.h"
#include "runtime/agent/clock_conditions.h"

namespace conatus::engine {
namespace {

Time next_tick(Time now, Time grain) {
  return grain == never ? never : absl::Floor(now, grain) + grain;
}

}  // namespace

void Agent::expect_reply() {
  Worker& own = worker();
  patience_ = 1;
  own.repeats_left = std::min(own.repeats_left, 1);
  // A `for` that sends each time round is not polling.
  own.loops.forget_for_loops();
  if (own.is_watching) return;
  own.cycles_put_off += std::max(own.cycles_left - 1, 0);
  own.end_turn_within(1);
}

// Later turns grow, slowly enough for a reply to go by several agents.
void Agent::give_way_in_loop() {
  constexpr int most_patience = 2000;
  Worker& own = worker();
  if (patience_ == 0 || runnable_.empty()) return;
  const Frame& frame = *runnable_.front()->top;
  const bool goes_round = has_given_way_ && frame.step != nullptr &&
                          (frame.step->recurs || frame.step->kind == StepKind::repeat);
  if (!(goes_round || own.loops.is_repeat(frame)) || --own.repeats_left > 0) return;
  own.end_turn_within(1);
  has_given_way_ = true;
  const int patience = patience_ + 1 + (patience_ / 8);
  patience_ = static_cast<std::int16_t>(patience < most_patience ? patience : 0);
}

void Agent::note_change() { worker().touch(Touches::local); }

void Agent::restart_poll_search() {
  if (poll_search_) poll_search_->restart();
}

Time Agent::note_clock_reading(Time grain) {
  worker().clock_grain = std::min(worker().clock_grain, grain);
  return worker().clock_shift;
}

// Gives whether the agent may run, as opposed to being in the middle of a cycle's think time.
bool Agent::begin_unusual_turn(Time now) {
  if (poll_search_ && (poll_search_->is_proven() || !mailbox_.empty())) poll_search_->restart();
  if (worker().think_time != Time()) worker().end_turn_within(1);
  if (!extras_) return true;
  if (extras_->condition_readings.any()) extras_->is_unsettled = true;
  extras_->alarm = never;
  if (is_paused() || now >= extras_->thinks_until) return true;
  extras_->alarm = extras_->thinks_until;
  return false;
}

void Agent::pass_readings_to_search() {
  Worker& own = worker();
  const Readings readings = own.readings();
  // Unless time stands still while agents work, what was read may have changed already.
  if (own.has_touched(Touches::local) || own.has_touched(Touches::serial) ||
      (readings.any() && !own.has_instants)) {
    poll_search_->restart();
  } else {
    poll_search_->readings().add(readings);
  }
  own.forget_readings();
}

// Between selection and action, where the short cuts leave the same state as the long way does.
void Agent::look_for_poll() {
  if (!poll_search_ || !poll_search_->is_active() || poll_search_->is_proven()) return;
  PollSearch& search = *poll_search_;
  // With no intention to run, it may be going round events that it requeues.
  if (mailbox_.empty() && (runnable_.empty() ? options_->requeues_events
                                             : may_turn_loop(runnable_.front()->top->step))) {
    pass_readings_to_search();
    search.sample({static_cast<std::uint64_t>(beliefs().version()),
                   static_cast<std::uint64_t>(plans_.version()), last_message_, random_.state()},
                  [this](RunState& state) { return describe(state); });
  }
  search.pay_for_cycle();
  if (search.is_proven()) worker().end_turn_within(1);
}

// Intentions that are left out can go on only after a change.
bool Agent::describe(RunState& state) const {
  const auto add_all = [&](const auto& queue) {
    for (const auto& item : queue) {
      if (!state.add(item)) return false;
    }
    return state.add(queue.size());
  };
  if (!state.add(intention_count_) || !add_all(runnable_) || !add_all(events_) ||
      !state.add((atomic_ != nullptr ? 1U : 0U) + (is_sleeping_ ? 2U : 0U)))
    return false;
  if (!extras_) return true;
  return add_all(extras_->woken) && add_all(extras_->meta_events) &&
         extras_->waits.all_yielding([&](const Intention& each) { return state.add(each); });
}

Time Agent::next_test_of_conditions(Time now) {
  const Time tick = next_tick(now, extras_->condition_readings.clock_grain);
  if (tick == never || !extras_->scopes.empty() || extras_->have_conditions_effects || is_paused())
    return tick;
  Time first = never;
  try {
    for (const Intention* waiter : extras_->waits.unpredictable())
      first = std::min(first, next_chance_of(*this, worker(), waiter->wait->awaited, tick));
  } catch (const LimitError&) {
    return tick;  // The test itself will report it.
  }
  return first;
}

Agent::Status Agent::end_unusual_turn(bool is_busy) {
  const Worker& own = worker();
  const int cycles = own.turn_length - own.cycles_left;
  Readings readings;
  Status next = is_busy ? Status::busy : Status::asleep;
  if (!is_busy) {
    poll_search_.reset();
  } else {
    if (!poll_search_) poll_search_ = std::make_unique<PollSearch>(plans_);
    pass_readings_to_search();
    poll_search_->earn(cycles);
    if (poll_search_->is_proven()) {
      next = intention_count_ > 0 ? Status::polling : Status::asleep;
      readings.add(poll_search_->readings());
    }
  }
  if (is_paused() && next == Status::busy)
    return extras_->pause->reason == Outcome::needs_serial ? Status::needs_serial : Status::busy;
  if (own.think_time != Time() && cycles > 0) {
    extras().thinks_until = host_->now() + own.think_time;
    if (next == Status::busy) {
      extras_->alarm = extras_->thinks_until;
      return Status::asleep;
    }
  }
  if (next == Status::busy) return next;
  if (readings.clock_grain != never) extras().alarm = next_tick(host_->now(), readings.clock_grain);
  if (extras_ && extras_->condition_readings.any()) {
    extras_->alarm = std::min(extras_->alarm, next_test_of_conditions(host_->now()));
    readings.add(extras_->condition_readings);
  }
  return readings.shared_state ? Status::watching : next;
}

const Intention* Agent::find_busy_intention() {
  constexpr int most_tries = 1000;
  for (int tries = 0; tries < most_tries && runnable_.empty() && !is_paused(); ++tries) {
    if (extras_) fire_timers(host_->now());
    prepare_to_act();
  }
  if (is_paused() && current_ != nullptr) return current_;
  return runnable_.empty() ? newest_ : runnable_.front();
}

}  // namespace conatus::engine
