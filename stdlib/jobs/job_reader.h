// Reads the jobs and arrivals of a world file.
#pragma once

#include "stdlib/jobs/job_board.h"

namespace conatus::world {

// The scene has its objects. It refuses a step that nobody could ever do.
void read_jobs(const data::Field& file, Scene& scene, JobBoard& board);

}  // namespace conatus::world
