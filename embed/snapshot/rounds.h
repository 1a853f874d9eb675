// What a system has besides its agents: the clock, the scheduler, the directory and the reports.
#pragma once

#include "embed/snapshot/agents.h"

namespace conatus::engine::snapshot {

// Leaves the system with no agents and no timers, at time zero, and with these options.
void reset_system(NativeHost& host, const SystemOptions& options);
// After the agents.
void archive_system(Stream& state, Agents& agents);
// Whether an interruption has left a round half done.
[[nodiscard]] bool is_in_broken_round(System& system);

}  // namespace conatus::engine::snapshot
