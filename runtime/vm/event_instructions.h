// The instructions of a body that post goals and change beliefs.
#pragma once

#include "runtime/agent/events.h"
#include "runtime/vm/cycle_instructions.h"

namespace conatus::engine::vm {

Next spawn(Machine& machine, const Instruction& own);

// For a goal whose plans or annotations were not known at load.
Next look_up_and_achieve(Machine& machine, const Step& step);
// For a literal whose name or annotations only the values tell.
Next change_term(Machine& machine, const Instruction& own);
// For an argument that is neither ground nor a new variable. Gives whether the goal can still do
// without the caller's variables, or is a last call.
bool add_open_argument(Machine& machine, const Step& step, Frame& callee, bool replaces_caller);
// The goal has some of its arguments, and shares variables with its caller.
Next post_shared_goal(Machine& machine, const Step& step, Frame& callee);
Next post_goal(Machine& machine, const Step& step, const Frame& callee, bool replaces_caller);
// Whether a last call can take the place of a frame that has extras, with nothing lost.
[[nodiscard]] bool is_replaceable(Agent& agent, const Frame& frame);
Next change_fact(Machine& machine, const Instruction& own, const Key& key, Fact fact);

// The step's annotations, if they are ground and need no sorting, and its namespace is known.
// Otherwise no value.
[[gnu::always_inline]] inline Term annotations_of(const Step& step, const Bindings& bindings) {
  if (!step.space.is_empty() && !bindings.peek(step.space).is_atom()) return {};
  if (step.sorted_annotations.is_ground()) return step.sorted_annotations;
  const Term list = bindings.build_resolved(step.sorted_annotations);
  return list.is_ground() ? Annotations::of(list).packed() : Term();
}

[[gnu::always_inline]] inline Term in_namespace_of(const Step& step, Term literal,
                                                   const Bindings& bindings) {
  return step.space.is_empty() ? std::move(literal)
                               : in_namespace(std::move(literal), bindings.peek(step.space));
}

[[gnu::always_inline]] inline bool is_last_call(Machine& machine, const Step& step,
                                                const Term& goal) {
  const Frame& frame = *machine.frame;
  return step.recurs && machine.agent.options().replaces_last_calls &&
         (step.has_key || Key(goal) == Key(frame.goal)) &&
         (!frame.extras || is_replaceable(machine.agent, frame));
}

// A goal's variables are its own, so that a failure leaves the caller's unbound. Most are empty
// slots, which need nothing renamed.
[[gnu::always_inline]] inline Next call_goal(Machine& machine, const Step& step, const Term& goal,
                                             const Term& annotations,
                                             const RelevantPlans& relevant) {
  const Bindings& bindings = machine.bindings;
  const bool replaces_caller = is_last_call(machine, step, goal);
  const std::size_t arity = step.arguments.size();
  FrameReference callee = make_frame(std::max<std::size_t>(relevant.slot_count, arity), goal,
                                     Annotations::unpack(annotations));
  Frame& frame = *callee;
  for (std::size_t index = 0; const Term& pattern : step.arguments) {
    if (!bindings.place_ground(pattern, frame.slots() + index)) {
      frame.count_arguments(index);
      if (!replaces_caller && step.is_lone_slot(index) && bindings.slot(pattern).is_empty()) {
        frame.place_output(index, pattern.slot_name());
      } else if (!add_open_argument(machine, step, frame, replaces_caller)) {
        return post_shared_goal(machine, step, frame);
      }
    }
    ++index;
  }
  frame.count_arguments(arity);
  machine.frame->outputs = frame.fresh;
  if (replaces_caller) frame.answer.fill(machine.frame->answer_to_pass_on());
  // Unless the goal's event would be the very next thing handled, it has to wait in the queue. So
  // it does if a function has changed the plans, since that asks for attention.
  if (!machine.is_next_event() || relevant.named == nullptr ||
      relevant.kinds.has_any({TriggerKind::goal_state, TriggerKind::test_state})) [[unlikely]]
    return post_goal(machine, step, frame, replaces_caller);
  --machine.worker.cycles_left;
  machine.worker.selector.start(machine.agent.plans(), relevant, std::move(callee),
                                *machine.intention, step.trigger_kind, replaces_caller);
  return begin_selection(machine);
}

[[gnu::always_inline]] inline Next achieve(Machine& machine, const Instruction& own) {
  const Step& step = step_of(own);
  return step.is_plain && machine.agent.plans().has_looked_up(step)
             ? call_goal(machine, step, step.literal, step.sorted_annotations, step.plans)
             : look_up_and_achieve(machine, step);
}

// Whether the intention's event would be handled next, and nothing but a plan could notice it.
[[nodiscard, gnu::always_inline]] inline bool is_alone(const Machine& machine) {
  Agent& agent = machine.agent;
  const AgentExtras* extras = agent.extras();
  return machine.worker.cycles_left > 1 &&
         (agent.intentions().atomic() == machine.intention ||
          (agent.events().empty() && agent.mailbox().empty() && !agent.events().has_meta())) &&
         agent.options().beliefs_share_focus && !agent.options().requeues_events &&
         (extras == nullptr ||
          (!extras->is_watching() && !extras->waits.has_woken() && !extras->policy));
}

// What an event that no plan wants comes to. A plan that ends with it stays until its next turn.
[[gnu::always_inline]] inline Next skip_event(Machine& machine, const Instruction& own) {
  const Step& step = step_of(own);
  if (step.next != nullptr) return own.next();
  return go_on_at(machine, step.next_pc, machine.frame->plan().instructions.data() + step.next_pc);
}

[[gnu::always_inline]] inline Next change(Machine& machine, const Instruction& own) {
  const Step& step = step_of(own);
  const Bindings& bindings = machine.bindings;
  Term annotations = step.is_plain ? step.sorted_annotations : annotations_of(step, bindings);
  if (!step.is_plain && annotations.is_empty()) [[unlikely]]
    return change_term(machine, own);
  Term literal = bindings.build_resolved(step.literal);
  if (!step.has_key) literal = in_namespace_of(step, std::move(literal), bindings);
  const Key key = step.has_key ? step.key : Key(literal);
  // Most changes keep a variable's value in a belief that nothing reacts to.
  Agent& agent = machine.agent;
  if (step.prefix == Prefix::replace && annotations.is("self") && literal.is_ground() &&
      !agent.plans()
           .look_up(step, literal)
           .kinds.has_any({TriggerKind::belief_added, TriggerKind::belief_removed}) &&
      (!agent.plans().features().changes_plans || agent.intentions().atomic() == nullptr) &&
      is_alone(machine) && agent.beliefs().replace_only(key, literal))
    return skip_event(machine, own);
  return change_fact(machine, own, key,
                     {std::move(literal), Annotations::unpack(std::move(annotations))});
}

}  // namespace conatus::engine::vm
