#include "runtime/vm/interpreter.h"

#include <absl/cleanup/cleanup.h>

#include "runtime/agent/knowledge.h"
#include "runtime/agent/overruns.h"
#include "runtime/agent/waiting.h"
#include "runtime/compile/formula_code.h"
#include "runtime/vm/dispatch.h"
#include "runtime/vm/resolution.h"
#include "runtime/vm/turns.h"

namespace conatus::engine {
namespace {

// A query that runs inside another formula, on the C++ stack.
class NestedQuery {
 public:
  NestedQuery(Agent& agent, Worker& worker)
      : query_(borrow(worker)), machine_(agent, worker, *query_) {
    query_->mode = Query::Mode::nested;
    query_->unifier.set_evaluator(&agent);
    if (worker.nesting++ > 0) return;
    // Limits are checked only once the turn's steps run out, so it must not have more than these.
    const auto allowed = static_cast<std::int64_t>(worker.limits.nested_steps);
    if (worker.steps_left > allowed) [[unlikely]] {
      withheld_steps_ = worker.steps_left - allowed;
      add_steps(-withheld_steps_);
    }
    worker.steps_before_nesting = worker.steps_left;
    worker.overtime_steps = 0;
  }
  NestedQuery(const NestedQuery&) = delete;
  NestedQuery& operator=(const NestedQuery&) = delete;
  ~NestedQuery() {
    --machine_.worker.nesting;
    if (withheld_steps_ > 0) [[unlikely]]
      add_steps(withheld_steps_);
    query_->abandon();
    query_->mode = Query::Mode::condition;
    machine_.worker.give_back(std::move(query_));
  }

  [[nodiscard]] vm::Machine& machine() { return machine_; }
  bool run(vm::Next first, Unifier* keeper, absl::FunctionRef<bool()> each) {
    for (vm::execute(machine_, first); std::exchange(machine_.has_answer, false);
         vm::execute(machine_, vm::failure)) {
      if (each()) continue;
      if (keeper != nullptr) query_->hand_over(*keeper);
      return true;
    }
    return false;
  }

 private:
  static std::unique_ptr<Query> borrow(Worker& worker) {
    if (worker.nesting >= worker.limits.nesting)
      throw LimitError("functions call each other too deeply", worker.limits, &Limits::nesting);
    return worker.borrow_query();
  }

  // The formula's effort is measured against the turn's steps, so both move together.
  void add_steps(std::int64_t steps) {
    machine_.worker.steps_left += steps;
    machine_.worker.effort.steps_left += steps;
  }

  std::unique_ptr<Query> query_;
  vm::Machine machine_;
  std::int64_t withheld_steps_ = 0;
};

// A policy may bring work to an agent that has none.
[[gnu::noinline]] void take_cycles_with(Policy& policy, vm::Machine& machine) {
  if (!machine.agent.has_work()) policy.begin_cycle();
  machine.worker.attention = true;
  vm::execute(machine, vm::control<Opcode::sense>);
  if (!machine.agent.is_paused()) policy.end_cycle();
}

}  // namespace

[[gnu::always_inline]] inline void Interpreter::take_cycles(Agent& agent, Time now) {
  if (!agent.turns().has_had_turn) [[unlikely]]
    knowledge::begin_first_turn(agent);
  vm::Machine machine(agent, *this, *query);
  if (agent.extras() != nullptr) {
    const bool was_paused = agent.is_paused();
    if (was_paused) {
      attention = true;
      machine.extent = vm::Machine::Extent::cycle;
      vm::execute(machine, vm::resume(machine));
      if (agent.is_paused()) return;
      machine.extent = vm::Machine::Extent::turn;
    }
    waiting::fire_timers(agent, now);
    if (was_paused && is_serial && !agent.plans().features().always_serial) return;
    if (Policy* policy = agent.policy()) return take_cycles_with(*policy, machine);
  }
  attention = agent.needs_attention();
  vm::execute(machine, vm::control<Opcode::sense>);
}

Member::Status Interpreter::run(Agent& agent, Time now) {
  if (agent.plans().features().always_serial && !is_serial) return Member::Status::needs_serial;
  agent.exchange_worker(this);
  unifier.set_evaluator(&agent);
  query->unifier.set_evaluator(&agent);
  steps_left = turn_size.steps;
  cycles_left = turn_length = turn_size.cycles;
  forget_readings();
  TurnState& turns = agent.turns();
  const bool thinks = think_time != Time();
  if ((agent.extras() != nullptr || turns.poll_search || thinks) &&
      !vm::begin_unusual_turn(agent, now))
    return Member::Status::asleep;
  if (is_serial && agent.is_paused()) agent.expect_reply();
  const meter::Scope scope(limits, &agent);
  try {
    if (pool::bytes_held() > limits.memory && !overruns::relieve_memory(agent)) [[unlikely]]
      return Member::Status::asleep;
    if (--turns.until_weighing == 0) [[unlikely]]
      overruns::fail_holders_of_huge_terms(agent);
    take_cycles(agent, now);
  } catch (...) {
    selector = {};
    loops.stop();
    overruns::recover(agent);
  }
  if (loops.is_on()) loops.stop();
  agent.trim_action_cache();
  cycles += static_cast<std::uint64_t>(turn_length - cycles_left);
  query_steps += static_cast<std::uint64_t>(turn_size.steps - steps_left);
  publish(&Subscriber::after_return, nullptr);

  const AgentExtras* extras = agent.extras();
  const bool is_busy =
      agent.has_work() || (extras != nullptr && (extras->pause || extras->waits.next_due() <= now));
  if (!is_busy) {
    turns.loop_allowance = 0;
    turns.has_given_way = false;
  }
  if (is_busy || turns.poll_search || thinks ||
      (extras != nullptr && extras->conditions.readings.any()))
    return vm::end_unusual_turn(agent, is_busy);
  return Member::Status::asleep;
}

void Interpreter::visit(Agent& agent, absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [&, own = agent.exchange_worker(this),
                                 evaluator = unifier.evaluator()] {
    agent.exchange_worker(own);
    if (own != nullptr) own->attention = true;  // The visit may be in the middle of its turn.
    unifier.set_evaluator(evaluator);
  };
  unifier.set_evaluator(&agent);
  effort = {};
  const meter::Scope scope(limits, &agent);
  if (!agent.turns().has_started) knowledge::start(agent);
  work();
}

const Intention* Interpreter::find_busy_intention(Agent& agent) {
  constexpr int most_tries = 1000;
  const Intentions& intentions = agent.intentions();
  query->unifier.set_evaluator(&agent);
  steps_left = turn_size.steps;
  cycles_left = turn_length = 1;
  vm::Machine machine(agent, *this, *query);
  machine.extent = vm::Machine::Extent::selection;
  for (int tries = 0; tries < most_tries && intentions.runnable().empty() && !agent.is_paused();
       ++tries) {
    if (agent.extras() != nullptr) waiting::fire_timers(agent, agent.host().now());
    attention = true;
    vm::execute(machine, vm::control<Opcode::sense>);
  }
  if (agent.is_paused() && intentions.current() != nullptr) return intentions.current();
  return intentions.runnable().empty() ? intentions.newest() : intentions.runnable().front();
}

bool Interpreter::solve(Agent& agent, const Term& formula, Unifier* keeper,
                        absl::FunctionRef<bool()> each) {
  NestedQuery nested(agent, *this);
  ActivationReference root(Activation::make(1));
  root->add_argument(formula);
  root->depth = 1;  // As if it had been entered before, since it has nowhere to return to.
  return nested.run(
      vm::enter(nested.machine(), vm::control<Opcode::halt>, std::move(root), formula_code().query),
      keeper, each);
}

bool Interpreter::solve(Agent& agent, Frame& frame, std::uint32_t pc, Unifier* keeper,
                        absl::FunctionRef<bool()> each) {
  NestedQuery nested(agent, *this);
  nested.machine().use(frame);
  nested.machine().bindings.set_remember(true);
  return nested.run(frame.plan().instructions.data() + pc, keeper, each);
}

}  // namespace conatus::engine
