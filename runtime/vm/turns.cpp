#include "runtime/vm/turns.h"

#include "runtime/agent/clock_conditions.h"

namespace conatus::engine::vm {
namespace {

using Status = Member::Status;

Time next_tick(Time now, Time grain) {
  return grain == never ? never : absl::Floor(now, grain) + grain;
}

// Later turns grow, slowly enough for a reply to go by several agents.
void give_way_in_loop(Agent& agent, const Frame& frame) {
  constexpr int most_allowance = 2000;
  TurnState& turns = agent.turns();
  LoopWatch& loops = agent.worker().loops;
  const Step* step = frame.step();
  const bool goes_round =
      turns.has_given_way && step != nullptr && (step->recurs || step->kind == StepKind::repeat);
  if (!(goes_round || loops.is_repeat(frame)) || !loops.count_repeat()) return;
  agent.worker().end_turn_within(1);
  turns.has_given_way = true;
  const int allowance = turns.loop_allowance + 1 + (turns.loop_allowance / 8);
  turns.loop_allowance = static_cast<std::int16_t>(allowance < most_allowance ? allowance : 0);
}

void pass_readings_to(PollSearch& search, Worker& worker) {
  const Readings readings = worker.readings();
  // Unless time stands still while agents work, what was read may have changed already.
  if (worker.has_touched(Touches::local) || worker.has_touched(Touches::serial) ||
      (readings.any() && !worker.has_instants)) {
    search.restart();
  } else {
    search.readings().add(readings);
  }
  worker.forget_readings();
}

// Intentions that are left out can go on only after a change.
bool describe(Agent& agent, RunState& state) {
  const auto add_all = [&](const auto& queue) {
    for (const auto& item : queue) {
      if (!state.add(item)) return false;
    }
    return state.add(queue.size());
  };
  const Intentions& intentions = agent.intentions();
  const EventQueue& events = agent.events();
  if (!state.add(intentions.size()) || !add_all(intentions.runnable()) ||
      !add_all(events.queued()) || (events.meta() != nullptr && !add_all(*events.meta())) ||
      !state.add((intentions.atomic() != nullptr ? 1U : 0U) +
                 (agent.turns().is_sleeping ? 2U : 0U)))
    return false;
  AgentExtras* extras = agent.extras();
  return extras == nullptr ||
         (add_all(extras->waits.woken()) &&
          extras->waits.all_yielding([&](const Intention& each) { return state.add(each); }));
}

void look_for_poll(Agent& agent, PollSearch& search, const Intention* next) {
  // With no intention to run, it may be going round events that it requeues.
  if (agent.mailbox().empty() &&
      (next == nullptr ? agent.options().requeues_events : may_turn_loop(next->top->step()))) {
    pass_readings_to(search, agent.worker());
    search.sample({static_cast<std::uint64_t>(agent.beliefs().version()),
                   static_cast<std::uint64_t>(agent.plans().version()), agent.mailbox().last_id(),
                   agent.random().state()},
                  [&](RunState& state) { return describe(agent, state); });
  }
  search.charge_cycle(agent.worker().has_short_turns() ? 5000 : 4'000'000);
  if (search.is_proven()) agent.worker().end_turn_within(1);
}

Time next_test_of_conditions(Agent& agent, Time now) {
  const AgentExtras& extras = *agent.extras();
  const Time tick = next_tick(now, extras.conditions.readings.clock_grain);
  if (tick == never || extras.scopes.has_conditions() || extras.conditions.have_effects ||
      agent.is_paused())
    return tick;
  Time first = never;
  try {
    for (const Intention* waiter : extras.waits.unpredictable())
      first = std::min(first, next_chance_of(agent, agent.worker(), waiter->wait->awaited, tick));
  } catch (const LimitError&) {
    return tick;  // The test itself will report it.
  }
  return first;
}

// Gives what the poll has read, if it is now proven to be one.
std::optional<Readings> go_on_searching(Agent& agent, int cycles) {
  std::unique_ptr<PollSearch>& search = agent.turns().poll_search;
  if (!search) search = std::make_unique<PollSearch>(agent.plans());
  pass_readings_to(*search, agent.worker());
  search->count_cycles(cycles);
  return search->is_proven() ? std::optional(search->readings()) : std::nullopt;
}

}  // namespace

bool begin_unusual_turn(Agent& agent, Time now) {
  PollSearch* search = agent.turns().poll_search.get();
  if (search != nullptr && (search->is_proven() || !agent.mailbox().empty())) search->restart();
  if (agent.worker().think_time != Time()) agent.worker().end_turn_within(1);
  AgentExtras* extras = agent.extras();
  if (extras == nullptr) return true;
  if (extras->conditions.readings.any()) extras->conditions.are_due = true;
  extras->alarm = never;
  if (extras->is_held) return false;
  if (agent.is_paused() || now >= extras->thinks_until) return true;
  extras->alarm = extras->thinks_until;
  return false;
}

Status end_unusual_turn(Agent& agent, bool is_busy) {
  const Worker& worker = agent.worker();
  const int cycles = worker.turn_length - worker.cycles_left;
  Readings readings;
  Status next = is_busy ? Status::busy : Status::asleep;
  if (!is_busy) {
    agent.turns().poll_search.reset();
  } else if (const std::optional<Readings> polled = go_on_searching(agent, cycles)) {
    next = agent.intentions().size() > 0 ? Status::polling : Status::asleep;
    readings = *polled;
  }
  if (agent.is_paused() && next == Status::busy)
    return agent.extras()->pause->needs_serial ? Status::needs_serial : Status::busy;
  if (worker.think_time != Time() && cycles > 0) {
    AgentExtras& extras = agent.more();
    extras.thinks_until = agent.host().now() + worker.think_time;
    if (next == Status::busy) {
      extras.alarm = extras.thinks_until;
      return Status::asleep;
    }
  }
  if (next == Status::busy) return next;
  if (readings.clock_grain != never)
    agent.more().alarm = next_tick(agent.host().now(), readings.clock_grain);
  if (AgentExtras* extras = agent.extras();
      extras != nullptr && extras->conditions.readings.any()) {
    extras->alarm = std::min(extras->alarm, next_test_of_conditions(agent, agent.host().now()));
    readings.add(extras->conditions.readings);
  }
  return readings.shared_state ? Status::watching : next;
}

void watch_loops(Agent& agent) {
  const Intention* next = agent.intentions().runnable().front();
  if (agent.turns().loop_allowance != 0 && next != nullptr) give_way_in_loop(agent, *next->top);
  PollSearch* search = agent.turns().poll_search.get();
  if (search != nullptr && search->is_active() && !search->is_proven())
    look_for_poll(agent, *search, next);
  if (!agent.wants_loops_watched()) agent.worker().loops.stop();
}

}  // namespace conatus::engine::vm
