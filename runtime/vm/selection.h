// The instructions that try an event's plans, and put the one that applies on an intention.
#pragma once

#include "runtime/agent/goals.h"
#include "runtime/vm/machine.h"

namespace conatus::engine::vm {

// Lets the agent's policy put an event first. Gives false if it wants none taken.
[[nodiscard]] bool offer_events(Agent& agent);
// The program's select__option rule, and then the agent's policy, choose among all the plans.
Next select_by_rule(Machine& machine);
// No plan applies, or else a context has ended the intention's goal.
Next end_selection(Machine& machine);
// What only some frames need: as they go on their intention, and once they are on top.
void push_slowly(Machine& machine, Intention& intention, Frame& frame);
void prepare_frame(Agent& agent, Intention& intention);
// Saves what a failure plan will need to see the goal as it is now.
void keep_original(Frame& frame);
// The intention has its new plan, and has to wait for its turn.
Next queue_intention(Machine& machine, Intention& intention);

[[nodiscard, gnu::always_inline]] inline bool is_goal_over(const Machine& machine) {
  return machine.intention != nullptr && machine.intention->state != Intention::State::running;
}

[[gnu::always_inline]] inline Next select(Machine& machine, const Instruction& /*own*/) {
  Worker& worker = machine.worker;
  const auto publish = [&worker](const Plan& plan) {
    worker.publish(&Subscriber::before_trying, plan);
  };
  if (is_goal_over(machine) || !worker.selector.next(machine.agent.plans(), publish))
    return end_selection(machine);
  machine.use(worker.selector.frame());
  return machine.frame->plan().instructions.data();
}

// The worker's selector has just started.
[[gnu::always_inline]] inline Next begin_selection(Machine& machine) {
  machine.query->mode = Query::Mode::context;
  if (machine.agent.plans().features().selects_options) [[unlikely]]
    return select_by_rule(machine);
  return select(machine, *control<Opcode::select>);
}

// The selector's frame has a plan that applies. `has_bound` if that bound some of its variables.
[[gnu::always_inline]] inline Next push_plan(Machine& machine, bool has_bound) {
  using enum TriggerKind;
  if (is_goal_over(machine)) [[unlikely]]
    return end_selection(machine);
  Worker& worker = machine.worker;
  Selector& selector = worker.selector;
  const RelevantPlans& relevant = selector.relevant();
  Intentions& intentions = machine.agent.intentions();
  Intention& intention = machine.intention != nullptr ? *machine.intention : intentions.add();
  Frame& frame = *machine.frame;
  if (selector.kind() == test_added) [[unlikely]]
    selector.pass_on_question();
  FrameReference chosen = selector.take_frame();
  if (relevant.kinds.has_any({goal_failed, test_failed, goal_state, test_state}) ||
      worker.attention) [[unlikely]] {
    if (frame.is_open && (has_bound || frame.fresh == 0) &&
        relevant.kinds.has(failure_of(selector.kind())))
      keep_original(frame);
    if (intention.failure || worker.attention || relevant.kinds.has_any({goal_state, test_state}))
      push_slowly(machine, intention, frame);
  }
  if (selector.replaces_caller()) {
    Frame& replaced = *intention.top;
    replaced.extras || replaced.is_watched
        ? goals::unwind(machine.agent, intention, replaced.continuation(), "achieved")
        : intention.top.reset(std::exchange(replaced.caller, nullptr));
  }
  frame.stand_on(intention.top.release());
  intention.top = std::move(chosen);
  if (frame.plan().is_scope || !frame.annotations.packed().is_atom()) [[unlikely]]
    prepare_frame(machine.agent, intention);
  const bool goes_first = frame.is_atomic
                              ? intentions.atomic() == &intention
                              : intentions.atomic() == nullptr && intentions.runnable().empty();
  if (!goes_first || worker.attention || worker.loops.is_on() || relevant.has_sub_plans ||
      frame.depth > worker.usual_depth)
    return queue_intention(machine, intention);
  if (machine.intention == nullptr) intentions.make_current(*(machine.intention = &intention));
  machine.bindings.use(frame.slots(), false);
  return frame.instruction()->next();
}

[[gnu::always_inline]] inline Next intend(Machine& machine, const Instruction& /*own*/) {
  Query& query = *machine.query;
  if (query.mode == Query::Mode::nested) [[unlikely]] {
    machine.has_answer = true;
    return control<Opcode::halt>;
  }
  const bool has_bound = query.unifier.mark() > 0;
  query.accept({machine.frame->slots(), machine.frame->slot_count});
  return push_plan(machine, has_bound);
}

}  // namespace conatus::engine::vm
