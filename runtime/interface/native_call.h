// Runs a user's action or function for an agent. Each call's signature leads to a Bound.
#pragma once

#include "runtime/native/call.h"

namespace conatus::engine {

class Agent;

bool run_native(Call& call);
Answers answer_natively(Call& call);
Term apply_native(Call& call);

// Says that rank 0 keeps the agent's state of this type. Throws Error if this rank does.
void keep_state_elsewhere(Agent& agent, const std::string& type);

}  // namespace conatus::engine
