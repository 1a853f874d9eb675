// Calls internal actions.
#pragma once

#include <absl/container/fixed_array.h>

#include "runtime/vm/machine.h"

namespace conatus::engine::vm {

// For an action with one answer. `patterns` are of the running code, or else terms.
[[gnu::always_inline]] inline bool call_once(Machine& machine, const Action& action,
                                             std::span<const Term> patterns, bool quotes_first,
                                             bool in_body) {
  const Bindings& bindings = machine.bindings;
  absl::FixedArray<Term, 6> arguments(patterns.size());
  const std::size_t quoted = quotes_first ? 1 : 0;
  if (quotes_first) arguments[0].fill(bindings.build_quoted(patterns[0]));
  for (std::size_t index = quoted; index < patterns.size(); ++index)
    arguments[index].fill(bindings.build_resolved(patterns[index]));
  Call call(action.signature, {arguments.data(), patterns.size()}, bindings.unifier(),
            machine.agent, in_body);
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
