// Facts for the trace that nobody perceives, and that a viewer needs in order to draw the world.
#pragma once

#include <vector>

#include "stdlib/world/scene.h"

namespace conatus::world {

// The room, the obstacles and the classes.
[[nodiscard]] std::vector<Value> describe_setting(const Scene& scene);
// The first is object(Name, Class, X, Y).
[[nodiscard]] std::vector<Value> describe(const Scene& scene, const Thing& thing);
// An agent may have any name. One that could not be read back as an atom becomes a string.
[[nodiscard]] Value readable(const Value& fact);

}  // namespace conatus::world
