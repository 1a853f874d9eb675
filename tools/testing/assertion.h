// Reads the failures of the assertions in agents/testing.asl.
#pragma once

#include <optional>

#include "runtime/agent/agent.h"

namespace conatus::engine::testing {

// What to say, if the intention's next step is that of an assertion that has failed.
[[nodiscard]] std::optional<syntax::Diagnostic> failed_assertion(const Agent& agent,
                                                                 const Intention& intention);

}  // namespace conatus::engine::testing
