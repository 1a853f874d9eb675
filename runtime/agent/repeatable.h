// Which formulas can be tested on a person's behalf, and leave the run as it was.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine {

// Whether it is sure to have no effect. It looks through the rules that the term may reach.
[[nodiscard]] bool is_repeatable(const Agent& agent, const Term& term);

}  // namespace conatus::engine
