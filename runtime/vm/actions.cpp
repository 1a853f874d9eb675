#include "runtime/vm/actions.h"

#include "runtime/agent/failures.h"
#include "runtime/agent/waiting.h"

namespace conatus::engine::vm {
namespace {

// Gives null if the action may run now. Otherwise the query goes on at `next`, after the round.
Next prepare_to_call(Machine& machine, const Action& action, Next next) {
  const Query::Mode mode = machine.query->mode;
  if (action.touches == Touches::serial && !machine.worker.is_serial) [[unlikely]] {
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
Next take_answer(Machine& machine, const Instruction& call, const Action& action,
                 ActivationReference state) {
  Query& query = *machine.query;
  const std::size_t trail = query.unifier.mark();
  const std::size_t count = state->arity - 1U;
  Term& cursor = state->slots()[count];
  Call invocation(action.signature, {state->slots(), count}, query.unifier, machine.agent, false,
                  &cursor);
  machine.worker.touch(action.touches);
  const bool holds = action.run(invocation);
  if (!cursor.is_empty()) {
    Choice& choice = query.push(Choice::Kind::action, &call, trail);
    choice.callee = std::move(state);
    choice.held = Term::address(&action);
    machine.bindings.set_remember(true);
  }
  return holds ? call.next() : failure;
}

}  // namespace

[[gnu::noinline]] Next call_action(Machine& machine, const Instruction& call, const Action& action,
                                   std::span<const Term> patterns, bool quotes_first) {
  if (const Next stop = prepare_to_call(machine, action, &call)) return stop;
  if (!action.backtracks)
    return call_once(machine, action, patterns, quotes_first, false) ? call.next() : failure;
  ActivationReference state(Activation::make(patterns.size() + 1));
  const Bindings& bindings = machine.bindings;
  state->add_arguments(patterns, bindings,
                       [&](const Term& pattern) { return bindings.build_resolved(pattern); });
  state->add_argument({});
  return take_answer(machine, call, action, std::move(state));
}

[[gnu::noinline]] Next retry_action(Machine& machine, const Instruction& call) {
  pool::Vector<Choice>& choices = machine.query->choices;
  const Action& action = *choices.back().held.target<const Action>();
  if (const Next stop = prepare_to_call(machine, action, failure)) return stop;
  ActivationReference state = std::move(choices.back().callee);
  choices.pop_back();
  machine.follow_query();
  return take_answer(machine, call, action, std::move(state));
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
    return alive->plan->instructions.data() + step_of(call).next_pc;
  // A plan that ends by suspending itself stays, so that .resume can name its goal.
  succeeded ? waiting::carry_on(machine.agent, intention)
            : failures::fail(machine.agent, intention, make_failure("ia_failed"));
  return end_step(machine);
}

}  // namespace conatus::engine::vm
