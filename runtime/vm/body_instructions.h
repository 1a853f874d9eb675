// The instructions of a body for conditions, actions, loops, forks and the plan's end.
#pragma once

#include "runtime/vm/cycle_instructions.h"

namespace conatus::engine::vm {

Next give_up(Machine& machine, const Instruction& own);
Next environment(Machine& machine, const Instruction& own);
Next interpret(Machine& machine, const Instruction& own);
Next for_each(Machine& machine, const Instruction& own);
Next iterate(Machine& machine, const Instruction& own);
Next end_loop(Machine& machine, const Instruction& own);
Next fork(Machine& machine, const Instruction& own);
Next join(Machine& machine, const Instruction& own);

Next assign_terms(Machine& machine, const Instruction& own);
void begin_while(Machine& machine, const Step& step);
Next leave_slowly(Machine& machine);

[[gnu::always_inline]] inline Next begin_condition(Machine& machine, const Instruction& own,
                                                   Query::Mode mode) {
  machine.query->mode = mode;
  machine.query->otherwise_pc = machine.pc_of(own.target(), nullptr);
  machine.bindings.set_remember(true);
  return own.next();
}

[[gnu::always_inline]] inline Next test(Machine& machine, const Instruction& own) {
  return begin_condition(machine, own, Query::Mode::condition);
}

[[gnu::always_inline]] inline Next require(Machine& machine, const Instruction& own) {
  return begin_condition(machine, own, Query::Mode::strict);
}

[[gnu::always_inline]] inline Next accept(Machine& machine, const Instruction& own) {
  machine.query->accept({machine.frame->slots(), machine.frame->slot_count});
  return leave_condition(machine, own.target());
}

// The usual `X = A + B` needs no trail, since its binding is final.
[[gnu::always_inline]] inline Next assign(Machine& machine, const Instruction& own) {
  if (!own.left.is_slot()) return assign_terms(machine, own);
  Term* target = &machine.bindings.slot(own.left);
  if (target->is_variable()) target = &target->cell().value;
  if (!target->is_empty()) return assign_terms(machine, own);
  const double value = machine.bindings.number(own.right);
  if (std::isnan(value)) return assign_terms(machine, own);
  target->fill(Term(value));
  return own.next();
}

[[gnu::always_inline]] inline Next perform(Machine& machine, const Instruction& own) {
  const Site& site = *own.site;
  return perform_action(machine, own, *site.action, site.arguments, site.quotes_first);
}

// Null if the frame is not in the step's loop yet.
[[nodiscard, gnu::always_inline]] inline Loop* loop_of(const Frame& frame, const Step& step) {
  Loop* loop = frame.extras ? frame.extras->loop.get() : nullptr;
  return loop != nullptr && loop->pc == step.pc ? loop : nullptr;
}

[[gnu::always_inline]] inline Next repeat(Machine& machine, const Instruction& own) {
  Loop* loop = loop_of(*machine.frame, step_of(own));
  loop != nullptr ? loop->query->unifier.unbind_all() : begin_while(machine, step_of(own));
  return test(machine, own);
}

[[gnu::always_inline]] inline Next leave(Machine& machine, const Instruction& /*own*/) {
  Frame& frame = *machine.frame;
  Intention& intention = *machine.intention;
  if (frame.extras || frame.references > 1 || frame.role != Frame::Role::plan || frame.is_watched)
      [[unlikely]]
    return leave_slowly(machine);
  if (frame.caller == nullptr) {
    Frame::free(intention.top.release());
    machine.agent.intentions().end(intention);
    return end_step(machine);
  }
  Frame& caller = *frame.caller;
  if (frame.is_atomic != caller.is_atomic) [[unlikely]]
    return leave_slowly(machine);
  const Step& call = step_of(*caller.instruction());
  while (caller.outputs != 0) {
    // Most results are ground, and go to a slot that is empty.
    if (caller.outputs != Frame::whole_goal && frame.answer.is_empty()) {
      const auto index = static_cast<unsigned>(std::countr_zero(caller.outputs));
      const Term& result = frame.slots()[index].value();
      Term& slot = caller.slots()[call.arguments[index].slot_index()];
      if (slot.is_empty() && result.is_ground()) {
        slot.fill(result);
        caller.outputs &= static_cast<std::uint16_t>(caller.outputs - 1);
        continue;
      }
    }
    goals::return_results(machine.agent, caller, frame);
  }
  Frame::free(intention.top.release());
  intention.top.reset(&caller);
  machine.use(caller);
  return caller.plan().instructions.data() + call.next_pc;
}

}  // namespace conatus::engine::vm
