// What is said when a run is over.
#pragma once

#include "tools/command/console.h"
#include "tools/run/run_request.h"

namespace conatus::engine::cli {

// Shows the metrics, the failures and any table that was asked for. Gives the exit status.
[[nodiscard]] int conclude(Session& session, const RunRequest& request, Console& console);

}  // namespace conatus::engine::cli
