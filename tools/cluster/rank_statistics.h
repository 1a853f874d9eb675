// What one rank did in a run, for --stats and --profile.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/system/system.h"

namespace conatus::engine::cluster {

struct RankStatistics {
  std::uint64_t agents = 0;  // Alive at the end.
  std::uint64_t cycles = 0;
  std::uint64_t query_steps = 0;
  std::int64_t peak_bytes = 0;
  std::int64_t peak_process_bytes = 0;
  std::vector<Profile::Row> profile;
};

// Of this process, which holds `agents` of the system's.
[[nodiscard]] RankStatistics statistics_of(const System& system, std::uint64_t agents);
// The sum of all, but for the process's memory, which is the largest.
[[nodiscard]] RankStatistics total_of(const std::vector<RankStatistics>& ranks);

}  // namespace conatus::engine::cluster
