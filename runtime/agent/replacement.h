#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine {

struct Replacement {
  const Program* old;
  const Program* current;
};

// A new plan whose label would also be that of another plan of the agent's. Null if there is none.
[[nodiscard]] const Plan* find_label_clash(Agent& agent, std::span<const Replacement> replacements);

// Gives an agent the plans and rules of `current` in place of those of `old`. What it has added or
// removed by itself stays so, and its intentions keep the code that they run.
void replace_code(Agent& agent, const Program& old, const Program& current);

}  // namespace conatus::engine
