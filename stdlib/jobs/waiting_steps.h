// Says what the unfinished jobs wait for, once nothing more can happen.
#pragma once

#include <string>
#include <vector>

#include "stdlib/jobs/availability.h"

namespace conatus::world {

// A line for each of the first few kinds of step that wait, with its place in the world file.
[[nodiscard]] std::vector<std::string> explain_waiting_steps(const Scene& scene,
                                                             const JobBoard& board,
                                                             const Availability& availability);

}  // namespace conatus::world
