// conatus run, on a rank other than 0.
#pragma once

#include "tools/cluster/agreement.h"
#include "tools/run/run_request.h"

namespace conatus::engine::cli {

// What the ranks of a run must have in common.
[[nodiscard]] cluster::Loading loading_of(Session& session, const RunRequest& request,
                                          const syntax::Diagnostics& diagnostics);

// Says nothing: rank 0 speaks for the run, and its exit status is the job's.
[[nodiscard]] int follow(cluster::Job& job, const RunRequest& request);

}  // namespace conatus::engine::cli
