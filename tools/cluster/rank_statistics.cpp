#include "tools/cluster/rank_statistics.h"

#include <algorithm>

#include "runtime/platform/machine.h"

namespace conatus::engine::cluster {

RankStatistics statistics_of(const System& system, std::uint64_t agents) {
  const Statistics counts = system.statistics();
  return {agents,
          counts.cycles,
          counts.query_steps,
          counts.peak_bytes,
          platform::peak_resident_bytes(),
          system.workers().profile()};
}

RankStatistics total_of(const std::vector<RankStatistics>& ranks) {
  RankStatistics total;
  std::vector<Profile::Row> rows;
  for (const RankStatistics& each : ranks) {
    total.agents += each.agents;
    total.cycles += each.cycles;
    total.query_steps += each.query_steps;
    total.peak_bytes += each.peak_bytes;
    total.peak_process_bytes = std::max(total.peak_process_bytes, each.peak_process_bytes);
    rows.insert(rows.end(), each.profile.begin(), each.profile.end());
  }
  total.profile = Profile::merge(rows);
  return total;
}

}  // namespace conatus::engine::cluster
