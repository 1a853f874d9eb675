// Jason's reasoning cycle: a message, an event and its plan, and one formula of one intention.
//
// An instruction that can see that the rest of a cycle would find nothing to do goes straight on,
// and only counts it. So no program can tell, and the counts are Jason's.
#pragma once

#include "runtime/agent/mail.h"
#include "runtime/vm/query_instructions.h"
#include "runtime/vm/selection.h"
#include "runtime/vm/turns.h"

namespace conatus::engine::vm {

// What a cycle has to do if the worker wants attention: before its message, after that, and before
// its formula. The second gives whether to take an event, and the last whether to go on.
void attend_first(Machine& machine);
[[nodiscard]] bool attend_to_deferred(Machine& machine);
[[nodiscard]] bool attend_before_step(Machine& machine);
// For the formula of an intention that is observed or too deep.
Next begin_step_slowly(Machine& machine);

// The intention's next formula, or its `leave`, is at `pc` and starts with `first`.
[[gnu::always_inline]] inline Next go_on_at(Machine& machine, std::uint32_t pc, Next first) {
  Intentions& intentions = machine.agent.intentions();
  machine.frame->pc = pc;
  if (machine.is_next_event() && !machine.worker.loops.is_on() &&
      (intentions.runnable().empty() || intentions.atomic() == machine.intention)) [[likely]] {
    --machine.worker.cycles_left;
    return first;
  }
  intentions.make_runnable(*machine.intention);
  return end_step(machine);
}

[[gnu::always_inline]] inline Next step(Machine& machine, const Instruction& own) {
  return go_on_at(machine, static_cast<std::uint32_t>(own.offset), own.next());
}

[[gnu::always_inline]] inline Next take_intention(Machine& machine, const Instruction& /*own*/) {
  Worker& worker = machine.worker;
  if (worker.loops.is_on()) watch_loops(machine.agent);
  if (worker.attention && !attend_before_step(machine)) return control<Opcode::halt>;
  Intentions& intentions = machine.agent.intentions();
  machine.intention = intentions.take_runnable();
  if (machine.intention == nullptr) return control<Opcode::end_cycle>;
  Frame& frame = *machine.intention->top;
  machine.use(frame);
  if (frame.is_atomic != (intentions.atomic() != nullptr)) [[unlikely]] {
    // It was made runnable while another was atomic, and takes over when it next queues.
    worker.attention = worker.attention || frame.is_atomic;
    intentions.end_atomic();
  }
  const Next first = frame.instruction();
  if (first->opcode != Opcode::step) return first;
  return worker.is_observed() || frame.depth > worker.limits.depth ? begin_step_slowly(machine)
                                                                   : first->next();
}

[[gnu::always_inline]] inline Next deliberate(Machine& machine, const Instruction& /*own*/) {
  Agent& agent = machine.agent;
  const Event* first = agent.events().queued().front();
  const Intention* atomic = agent.intentions().atomic();
  if (first == nullptr || (atomic != nullptr && first->intention != atomic))
    return control<Opcode::take_intention>;
  std::unique_ptr<Event> event = agent.events().pop();
  if (event->message && event->literal.is("kqml_received") && !mail::present(agent, *event))
    return control<Opcode::take_intention>;
  machine.intention = event->intention;
  if (machine.intention != nullptr) agent.intentions().make_current(*machine.intention);
  machine.worker.publish(&Subscriber::before_selection, agent, *event);
  machine.worker.selector.start(agent.plans(), std::move(event));
  return begin_selection(machine);
}

[[gnu::always_inline]] inline Next sense(Machine& machine, const Instruction& /*own*/) {
  const Worker& worker = machine.worker;
  Agent& agent = machine.agent;
  if (worker.cycles_left <= 0 || worker.steps_left < 0 || !agent.has_work())
    return control<Opcode::halt>;
  if (worker.attention || agent.plans().features().sleep_plans) attend_first(machine);
  if (!agent.mailbox().empty()) mail::open_next(agent);
  if (worker.attention && !attend_to_deferred(machine)) return control<Opcode::take_intention>;
  return agent.events().empty() ? control<Opcode::take_intention> : control<Opcode::deliberate>;
}

[[gnu::always_inline]] inline Next end_cycle(Machine& machine, const Instruction& /*own*/) {
  --machine.worker.cycles_left;
  return machine.extent == Machine::Extent::turn ? control<Opcode::sense> : control<Opcode::halt>;
}

}  // namespace conatus::engine::vm
