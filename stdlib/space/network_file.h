// Reads edge lists and GraphML.
#pragma once

#include <string>

#include "stdlib/space/network_plan.h"

namespace conatus::space {

// Text that starts with < is GraphML. Throws Error, which names the place.
[[nodiscard]] NetworkPlan read_network_file(const std::string& file, const std::string& text);

}  // namespace conatus::space
