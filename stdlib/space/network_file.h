// Reads edge lists and GraphML.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>

#include "stdlib/space/network_plan.h"

namespace conatus::space {

using IsAgent = absl::FunctionRef<bool(const std::string& name)>;

// Text that starts with < is GraphML. Throws Error, which names the place.
[[nodiscard]] NetworkPlan read_network_file(const std::string& file, const std::string& text,
                                            IsAgent is_agent);

}  // namespace conatus::space
