// The other ranks of a sweep under mpirun. Rank 0 hands each a run whenever it has room for one,
// and keeps the results.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "tools/cluster/job.h"
#include "tools/sweep/workers.h"

namespace conatus::engine::sweeps {

class WorkerRanks {
 public:
  // With no job, there are none.
  explicit WorkerRanks(cluster::Job* job);

  // How many runs they are doing.
  [[nodiscard]] std::size_t size() const { return busy_; }
  void hand_out(std::deque<std::size_t>& pending);
  // Adds the runs that have ended, without waiting.
  void collect(Outcomes& ended);
  // They must have no runs.
  void dismiss();

 private:
  cluster::Job* job_;
  std::vector<std::size_t> room_;  // By rank.
  std::size_t busy_ = 0;
};

// The other end: does up to `at_once` runs at a time, until it is dismissed. After a signal it
// does not return.
void work_for_rank_zero(cluster::Job& job, std::size_t at_once,
                        absl::FunctionRef<Outcome(std::size_t run, Spool& rows)> perform);

// A rank cannot sleep until either a child or another rank has news, so it looks this often.
inline constexpr std::chrono::milliseconds rank_poll_interval(2);

}  // namespace conatus::engine::sweeps
