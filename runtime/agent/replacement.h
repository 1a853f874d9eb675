#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine {

// Gives an agent the plans and rules of `current` in place of those of `old`. What it has added or
// removed by itself stays so, and its intentions keep the code that they run.
void replace_code(Agent& agent, const Program& old, const Program& current);

}  // namespace conatus::engine
