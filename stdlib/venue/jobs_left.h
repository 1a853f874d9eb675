// The jobs that a world has left, for those who see it only as an Environment.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "conatus/environment.h"

namespace conatus::world {

struct JobsLeft {
  std::size_t count = 0;
  std::vector<std::string> causes;
};

// For when nothing more can happen. `environment` may be null, or no semantic layer.
[[nodiscard]] JobsLeft jobs_left_in(const Environment* environment);

}  // namespace conatus::world
