// Whether some workers can fill all the places of a crew.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "stdlib/world/scene.h"

namespace conatus::world {

// A different worker for each skill, or none at all if that cannot be.
[[nodiscard]] std::vector<Actor*> match_crew(std::span<const std::string> skills,
                                             const std::vector<Actor*>& workers);

}  // namespace conatus::world
