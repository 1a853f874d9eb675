#include "runtime/vm/actions.h"

#include <absl/cleanup/cleanup.h>

#include "runtime/agent/failures.h"
#include "runtime/agent/waiting.h"

namespace conatus::engine::vm {
namespace {

// Gives null if the action may run now. Otherwise the query goes on at `next`, after the round.
[[gnu::always_inline]] inline Next prepare_to_call(Machine& machine, const Action& action,
                                                   Next next) {
  const Query::Mode mode = machine.query->mode;
  if (action.touches == Touches::serial && !machine.worker.is_serial &&
      !(action.is_bound && machine.worker.is_visiting)) [[unlikely]] {
    if (mode != Query::Mode::nested) return pause(machine, next, true);
    throw TermError(
        std::string(action.signature.name()) +
        " cannot run here, in a formula that a function or a wait was given in a variable");
  }
  if (mode < Query::Mode::context && !machine.pinned) machine.pinned = share(machine.frame);
  machine.query->has_called = true;
  return nullptr;
}

// `state` has the arguments, and then the cursor.
Term& cursor_in(Activation& state) { return state.slots()[state.arity - 1]; }

[[gnu::always_inline]] inline bool take_answer(Machine& machine, const Action& action,
                                               Activation& state) {
  Call call(action.signature, {state.slots(), state.arity - 1U}, machine.query->unifier,
            machine.agent, false, &cursor_in(state));
  machine.worker.touch(action.touches);
  return action.run(call);
}

}  // namespace

[[gnu::noinline]] Next call_action(Machine& machine, const Instruction& call, const Action& action,
                                   std::span<const Term> patterns, bool quotes_first) {
  if (const Next stop = prepare_to_call(machine, action, &call)) return stop;
  if (!action.backtracks)
    return call_once(machine, action, patterns, quotes_first, false) ? call.next() : failure;
  ActivationReference state(Activation::make(patterns.size() + 1));
  for (const Term& pattern : patterns)
    state->add_argument(machine.bindings.build_resolved(pattern));
  state->add_argument({});
  const std::size_t trail = machine.query->unifier.mark();
  const bool holds = take_answer(machine, action, *state);
  if (!cursor_in(*state).is_empty()) {
    Choice& choice = machine.push_choice(Choice::Kind::action, &call, trail);
    choice.callee = std::move(state);
    if (call.opcode != Opcode::act) choice.held = Term::atom(action.signature.name());
  }
  return holds ? call.next() : failure;
}

[[gnu::noinline]] Next retry_action(Machine& machine, const Instruction& call) {
  pool::Vector<Choice>& choices = machine.query->choices;
  const Action& action = call.opcode == Opcode::act
                             ? *call.site->action
                             : *machine.agent.library().find_action(choices.back().held.text());
  if (const Next stop = prepare_to_call(machine, action, failure)) return stop;
  Activation& state = *choices.back().callee;
  bool has_more = false;  // Nor has it after an error.
  const absl::Cleanup finish = [&] {
    if (!has_more) choices.pop_back();
    machine.follow_query();
  };
  const bool holds = take_answer(machine, action, state);
  has_more = !cursor_in(state).is_empty();
  return holds ? call.next() : failure;
}

[[gnu::noinline]] Next perform_action(Machine& machine, const Instruction& call,
                                      const Action& action, std::span<const Term> patterns,
                                      bool quotes_first) {
  if (action.touches == Touches::serial && !machine.worker.is_serial)
    return pause(machine, &call, true);
  Intention& intention = *machine.intention;
  FrameReference alive = share(machine.frame);  // The action may end its own goal.
  const bool succeeded = call_once(machine, action, patterns, quotes_first, true);
  Unifier& unifier = machine.query->unifier;
  succeeded ? unifier.forget(0) : unifier.undo(0);
  if (intention.state != Intention::State::running) return end_step(machine);
  if (succeeded && !intention.is_suspended) [[likely]]
    return alive->plan().instructions.data() + step_of(call).next_pc;
  // A plan that ends by suspending itself stays, so that .resume can name its goal.
  succeeded ? waiting::carry_on(machine.agent, intention)
            : failures::fail(machine.agent, intention, make_failure("ia_failed"));
  return end_step(machine);
}

}  // namespace conatus::engine::vm
