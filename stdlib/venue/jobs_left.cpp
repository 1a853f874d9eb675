#include "stdlib/venue/jobs_left.h"

#include "stdlib/jobs/waiting_steps.h"
#include "stdlib/venue/venue.h"

namespace conatus::world {

JobsLeft jobs_left_in(const Environment* environment) {
  const Venue* venue = Venue::within(environment);
  if (venue == nullptr) return {};
  return {venue->board().jobs.size(),
          explain_waiting_steps(venue->scene(), venue->board(), venue->availability())};
}

}  // namespace conatus::world
