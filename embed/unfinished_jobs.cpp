#include "embed/unfinished_jobs.h"

#include <fmt/format.h>

#include "stdlib/venue/jobs_left.h"

namespace conatus::engine {

void report_unfinished_jobs(NativeHost& host, Ending ending) {
  if (ending != Ending::finished) return;
  const System::Scope scope(host.system());
  world::JobsLeft left = world::jobs_left_in(host.environment_host().environment());
  if (left.count == 0) return;
  host.observer().reported(
      {.severity = syntax::Severity::warning,
       .message = fmt::format("the run ended with {} job{} that cannot be finished", left.count,
                              left.count == 1 ? "" : "s"),
       .notes = std::move(left.causes)});
}

}  // namespace conatus::engine
