// Recorded approaches, as CSV.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stdlib/navigation/simulation.h"

namespace conatus::navigation {

// Throws Error, naming the line and the cause.
[[nodiscard]] Clone read_recordings(const std::string& file, std::string_view text);
// The trajectories themselves, each taken to have arrived. It refuses the same files.
[[nodiscard]] std::vector<Run> read_trajectories(const std::string& file, std::string_view text);
// With a further column, `arrived`.
[[nodiscard]] std::string as_recordings(std::span<const Run> runs);

}  // namespace conatus::navigation
