// Draws an evaluation's trajectories from above.
#pragma once

#include <span>
#include <string>

#include "stdlib/navigation/simulation.h"

namespace conatus::navigation {

// An SVG document.
[[nodiscard]] std::string plot(const Clone& clone, const Scene& scene, std::span<const Run> runs);

}  // namespace conatus::navigation
