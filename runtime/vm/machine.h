// The interpreter's registers. Each instruction is a function of them that gives the next to run.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::vm {

using Next = const Instruction*;

// The instructions of the cycle that are in nobody's code.
template <Opcode Name>
inline constinit const Instruction control_instruction = {Name};
template <Opcode Name>
inline constexpr Next control = &control_instruction<Name>;
inline constexpr Next failure = control<Opcode::backtrack>;

struct Machine {
  // How far it is to run.
  enum class Extent : std::uint8_t { turn, cycle, selection };

  Machine(Agent& running, Worker& lender, Query& first)
      : agent(running), worker(lender), query(&first), bindings(nullptr, first.unifier, false) {}

  Agent& agent;
  Worker& worker;
  Query* query;
  Bindings bindings;  // The slots of the rule that is running, or else of the frame.
  Frame* frame = nullptr;
  Intention* intention = nullptr;  // Null while an event that has none looks for its plan.
  FrameReference pinned;           // The frame, once its condition has called an action.
  Next retried = nullptr;          // What `backtrack` last took up again.
  Extent extent = Extent::turn;
  bool has_answer = false;

  [[gnu::always_inline]] void use(Frame& running) {
    frame = &running;
    bindings.use(running.slots(), false);
  }
  void use(Query& other) {
    query = &other;
    bindings.use(other.unifier);
  }
  // After the query has changed its activation or its choices. A slot needs no trail if it is
  // thrown away before any choice could want it empty again.
  [[gnu::always_inline]] void follow_query() {
    if (Activation* running = query->activation.get()) {
      bindings.use(running->slots(), running->choices_before < query->choices.size());
    } else {
      bindings.use(frame->slots(), query->mode != Query::Mode::context || !query->choices.empty());
    }
    if (worker.is_observed()) [[unlikely]]
      publish_return();
  }
  void publish_return();

  // What is kept names an instruction by its number in the activation's code, or else the frame's.
  [[nodiscard, gnu::always_inline]] const Code& code_of(const Activation* running) const {
    return static_cast<const Code&>((running != nullptr ? running->code : frame->code).object());
  }
  [[nodiscard, gnu::always_inline]] Next at(std::uint32_t pc, const Activation* running) const {
    return code_of(running).instructions.data() + pc;
  }
  [[nodiscard, gnu::always_inline]] std::uint32_t pc_of(Next next,
                                                        const Activation* running) const {
    return static_cast<std::uint32_t>(next - at(0, running));
  }
  [[gnu::always_inline]] Choice& push_choice(Choice::Kind kind, Next next, std::size_t trail) {
    bindings.set_remember(true);
    return query->push(kind, pc_of(next, query->activation.get()), trail);
  }

  // Whether an event that the intention posted now would be the next thing handled.
  [[nodiscard, gnu::always_inline]] bool is_next_event() const {
    return !worker.attention && worker.cycles_left > 1 && agent.mailbox().empty() &&
           (agent.events().empty() || agent.intentions().atomic() == intention);
  }
};

// The intention is wherever it has to wait for its next turn, or has ended.
[[gnu::always_inline]] inline Next end_step(Machine& machine) {
  if (AgentExtras* extras = machine.agent.extras(); machine.worker.attention && extras != nullptr)
    extras->conditions.are_due = extras->polls_conditions();
  machine.agent.intentions().release_current();
  return control<Opcode::end_cycle>;
}

// Ends the turn. The agent's next one, or else the end of the round, goes on at `next`.
Next pause(Machine& machine, Next next, bool needs_serial);
// Gives where a paused agent goes on.
Next resume(Machine& machine);

// Counts a call, a return or a retry. Gives null, unless the query has to pause before `next`.
Next run_out_of_steps(Machine& machine, Next next);
[[gnu::always_inline]] inline Next count_step(Machine& machine, Next next) {
  return --machine.worker.steps_left >= 0 ? nullptr : run_out_of_steps(machine, next);
}

// A condition is over. One of its actions may have ended its intention's goal.
Next unpin(Machine& machine, Next next);
[[gnu::always_inline]] inline Next leave_condition(Machine& machine, Next next) {
  machine.bindings.use(machine.frame->slots(), false);
  return machine.pinned ? unpin(machine, next) : next;
}

}  // namespace conatus::engine::vm
