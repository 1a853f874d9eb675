#pragma once

#include "runtime/system/system.h"

namespace conatus::engine {

// Between rounds. Gives each agent the plans and rules that its sources have now, and gives how
// many agents that changed. If `diagnostics` gains an error, none has.
std::size_t reload(System& system, syntax::Diagnostics& diagnostics);

}  // namespace conatus::engine
