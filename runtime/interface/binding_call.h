// Runs an action or a function that a binding has declared.
#pragma once

#include "runtime/native/call.h"

namespace conatus::engine {

class Agent;

// Its id, or zero if there is none.
[[nodiscard]] std::uint64_t running_intention(Agent& agent);

bool run_bound_action(Call& call);
Term apply_bound_function(Call& call);

}  // namespace conatus::engine
