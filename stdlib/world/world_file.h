// Reads a world file. docs/world.md gives the format.
#pragma once

#include <string>

#include "conatus/environment.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

// Throws Error, with the file, line and cause.
void read_world_file(World& world, const std::string& name, Scene& scene);

}  // namespace conatus::world
