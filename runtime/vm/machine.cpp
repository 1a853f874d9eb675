#include "runtime/vm/machine.h"

#include "runtime/agent/overruns.h"

namespace conatus::engine::vm {
namespace {

// About what it would take to end it, which cannot pause.
std::size_t steps_to_undo(const Query& query) {
  constexpr std::size_t steps_per_choice = 3;
  std::size_t steps = query.unifier.mark() + (steps_per_choice * query.choices.size());
  for (const Gathered& each : query.gathered) steps += each.items.size();
  return steps;
}

bool is_over_nested_steps(const Worker& worker) {
  return std::cmp_greater(worker.steps_before_nesting - worker.steps_left,
                          worker.limits.nested_steps);
}

void check_limits(Machine& machine) {
  constexpr std::uint32_t deep = 1000;
  const Worker& worker = machine.worker;
  const Query& query = *machine.query;
  machine.agent.pay(0);
  if (query.activation && query.activation->depth > deep) meter::check_memory(0);
  if (steps_to_undo(query) > worker.limits.action_steps) {
    throw LimitError("the query holds too many answers, choices and bindings", worker.limits,
                     &Limits::action_steps);
  }
  if (query.mode == Query::Mode::nested && is_over_nested_steps(worker)) {
    throw LimitError("a query that cannot pause takes too many steps", worker.limits,
                     &Limits::nested_steps);
  }
}

}  // namespace

void Machine::publish_return() {
  worker.publish(&Subscriber::after_return, &code_of(query->activation.get()));
}

Next pause(Machine& machine, Next next, bool needs_serial) {
  Worker& worker = machine.worker;
  Pause& paused = *(machine.agent.more().pause = std::make_unique<Pause>());
  paused.needs_serial = needs_serial;
  paused.steps = overruns::steps_of_formula(worker);
  if (next != failure) paused.pc = machine.pc_of(next, machine.query->activation.get());
  if (worker.selector.is_active()) {
    paused.selector = std::exchange(worker.selector, {});
  } else {
    paused.frame = share(machine.frame);
  }
  paused.is_in_loop = machine.query != worker.query.get();
  if (!paused.is_in_loop && (is_query(next->opcode) || next == failure)) {
    paused.query = std::exchange(worker.query, worker.borrow_query());
    worker.query->unifier.set_evaluator(&machine.agent);
  }
  machine.use(*worker.query);
  machine.pinned.reset();
  --worker.cycles_left;
  return control<Opcode::halt>;
}

Next resume(Machine& machine) {
  Worker& worker = machine.worker;
  const std::unique_ptr<Pause> paused = std::move(machine.agent.extras()->pause);
  overruns::begin_effort(worker, paused->steps);
  const bool is_in_query = paused->query || paused->is_in_loop;
  if (paused->query) worker.give_back(std::exchange(worker.query, std::move(paused->query)));
  if (paused->selector.is_active()) worker.selector = std::move(paused->selector);
  machine.intention = machine.agent.intentions().current();
  machine.use(paused->frame ? *paused->frame : worker.selector.frame());
  machine.use(paused->is_in_loop ? *paused->frame->extras->loop->query : *worker.query);
  machine.pinned = std::move(paused->frame);
  const std::optional<std::uint32_t> pc = paused->pc;
  const Next next = pc ? machine.at(*pc, machine.query->activation.get()) : failure;
  if (!is_in_query) return unpin(machine, next);
  machine.follow_query();
  return next;
}

[[gnu::noinline]] Next run_out_of_steps(Machine& machine, Next next) {
  constexpr std::int64_t steps_between_checks = 1000;
  const bool is_nested = machine.query->mode == Query::Mode::nested;
  machine.worker.attention = true;
  if (!is_nested || ++machine.worker.overtime_steps % steps_between_checks == 0 ||
      is_over_nested_steps(machine.worker))
    check_limits(machine);
  return is_nested ? nullptr : pause(machine, next, false);
}

[[gnu::noinline]] Next unpin(Machine& machine, Next next) {
  machine.use(*machine.worker.query);
  machine.pinned.reset();
  return machine.intention->state == Intention::State::running ? next : end_step(machine);
}

}  // namespace conatus::engine::vm
