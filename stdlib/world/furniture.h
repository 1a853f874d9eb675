// The floor that things cover, in a world whose actors go round them.
#pragma once

#include <memory>

#include "stdlib/world/scene.h"

namespace conatus::world {

// By its `shape`, `size` and `facing`, as docs/scene.md gives them. Null if it is in nobody's way.
// It is not yet in the floor plan.
[[nodiscard]] std::unique_ptr<Footprint> footprint_of(const Scene& scene, const Thing& thing);
// Gives the scene's things theirs, and puts those in the floor plan.
void furnish(Scene& scene);

}  // namespace conatus::world
