// When a condition that reads the clock can next come true.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine {

// For a condition that is false now. It gives `next_tick` if it cannot tell, and `never` if time
// alone will not do it.
[[nodiscard]] Time next_chance_of(Agent& agent, Worker& worker, const Term& condition,
                                  Time next_tick);

}  // namespace conatus::engine
