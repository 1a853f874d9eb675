// Where a breakpoint goes when its own line has nothing to stop at.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "embed/session.h"

namespace conatus::engine::dap {

// The plans of a file, in every program that has been loaded.
[[nodiscard]] std::vector<const Plan*> plans_in(Session& session,
                                                const std::set<std::string>& names_of_file);
// The line on which the nearest formula or trigger starts. There must be a plan.
[[nodiscard]] std::uint32_t nearest_stop_line(const std::vector<const Plan*>& plans,
                                              std::uint32_t line);

}  // namespace conatus::engine::dap
