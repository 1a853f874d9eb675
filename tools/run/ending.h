// What is said when a run is over.
#pragma once

#include "tools/cluster/rank_statistics.h"
#include "tools/command/console.h"
#include "tools/run/run_request.h"

namespace conatus::engine::cli {

// Shows the metrics, the failures and any table that was asked for. Gives the exit status.
// There are statistics for each rank, or none for a run in one process.
[[nodiscard]] int conclude(Session& session, const RunRequest& request, Console& console,
                           const std::vector<cluster::RankStatistics>& ranks = {});

// Exits at once with `status` if nothing needs to be freed, and otherwise gives it.
[[nodiscard]] int exit_soon(Session& session, int status);

}  // namespace conatus::engine::cli
