// What agents can ask about jobs.
#pragma once

#include "conatus/library.h"

namespace conatus::world {

void install_job_queries(Library& library);

}  // namespace conatus::world
