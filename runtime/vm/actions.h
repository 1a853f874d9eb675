// Calls internal actions.
#pragma once

#include "runtime/vm/machine.h"

namespace conatus::engine::vm {

// For an action with one answer. `patterns` are of the running code, or else terms.
[[gnu::always_inline]] inline bool call_once(Machine& machine, const Action& action,
                                             std::span<const Term> patterns, bool quotes_first,
                                             bool in_body) {
  const Bindings& bindings = machine.bindings;
  const std::size_t count = patterns.size();
  const ActivationReference arguments(Activation::make(count));
  arguments->add_arguments(patterns, bindings, [&](const Term& pattern) {
    return quotes_first && &pattern == patterns.data() ? bindings.build_quoted(pattern)
                                                       : bindings.build_resolved(pattern);
  });
  Call call(action.signature, {arguments->slots(), count}, bindings.unifier(), machine.agent,
            in_body);
  machine.worker.touch(action.touches);
  return action.run(call);
}

// In a condition. The caller goes on after `call`.
Next call_action(Machine& machine, const Instruction& call, const Action& action,
                 std::span<const Term> patterns, bool quotes_first);
// For the latest choice.
Next retry_action(Machine& machine, const Instruction& call);
// As a formula of a body, for an action with one answer. `call` belongs to that step.
Next perform_action(Machine& machine, const Instruction& call, const Action& action,
                    std::span<const Term> patterns, bool quotes_first);

}  // namespace conatus::engine::vm
