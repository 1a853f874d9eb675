// The mesh is only as exact as its cells. This fits its paths to the floor plan.
#pragma once

#include "stdlib/floor/floor_plan.h"

namespace conatus::world {

// Leaves out the turns that are not needed.
[[nodiscard]] Path straightened(const Path& path, const FloorPlan& plan);
// Moves the turns to `clearance` outside the corners that they go round, where there is room. They
// are now within `error` of those corners.
[[nodiscard]] Path round_corners(const Path& path, const FloorPlan& plan, double clearance,
                                 double error);

}  // namespace conatus::world
