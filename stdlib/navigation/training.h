// Makes a clone's samples cover more situations, or take less room.
#pragma once

#include <functional>

#include "stdlib/navigation/simulation.h"

namespace conatus::navigation {

// One round: adds the samples of those runs from random starts that arrive. `random` is in [0, 1).
[[nodiscard]] Clone generalised(const Clone& clone, const std::function<double()>& random,
                                const StepCounter& count_steps = {});
// Replaces the like samples in each cell of a grid by their mean, which counts as generated only
// if they all were.
[[nodiscard]] Clone quantised(const Clone& clone);

}  // namespace conatus::navigation
