// Reads the objects and relations of a world file.
#pragma once

#include <functional>

#include "conatus/environment.h"
#include "stdlib/data/toml.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

// It is told of each object that is given a place, with the key that gives it.
using ObjectListener = std::function<void(Thing&, const data::Field&)>;

void read_objects(const data::Field& file, World& world, Scene& scene,
                  const ObjectListener& listener);

}  // namespace conatus::world
