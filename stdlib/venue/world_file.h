// Reads a world file. docs/world.md describes the format.
#pragma once

#include <deque>
#include <string>

#include "conatus/environment.h"
#include "stdlib/jobs/job_board.h"
#include "stdlib/venue/outline.h"
#include "stdlib/world/objects.h"

namespace conatus::world {

// All that the file describes.
struct WorldFile {
  // Throws Error, with the file, line and cause.
  WorldFile(World& world, const std::string& name);

  Scene scene;
  JobBoard board;
  std::deque<DataAction> actions;
  data::RandomStream random;  // For its jobs.
  Outline outline;
};

}  // namespace conatus::world
