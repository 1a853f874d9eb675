// The text that .save_agent writes. It is a stored format: version 1.
#pragma once

#include <string>

#include "runtime/agent/agent.h"
#include "runtime/term/list.h"

namespace conatus::engine::core {

// Throws ActionError or LimitError rather than give a text that would not load.
[[nodiscard]] std::string saved_source(Agent& agent, Items goals);

}  // namespace conatus::engine::core
