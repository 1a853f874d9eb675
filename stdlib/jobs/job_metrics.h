// The figures that a world with jobs reports.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <functional>
#include <map>
#include <string>

#include "stdlib/jobs/job_board.h"

namespace conatus::world {

class JobMetrics {
 public:
  using Report = std::function<void(const std::string&, double)>;

  JobMetrics(const Scene& scene, const JobBoard& board) : scene_(&scene), board_(&board) {}

  void count_worker(const Actor& worker) { workers_.insert(&worker); }
  // When its crew is let go.
  void count_crew(const Step& step);
  void count_done(const Job& job);

  [[nodiscard]] std::size_t jobs_done() const { return all_.done; }
  // Those that cost nothing to work out.
  void report_so_far(const Report& report) const { all_.report("", report); }
  void report_all(const Report& report) const;

  void archive(SceneArchive& state);

 private:
  struct Tally {
    std::size_t done = 0;
    std::size_t late = 0;
    double waited = 0;
    double taken = 0;

    void report(const std::string& prefix, const Report& report) const;
    void archive(Archive& state) { state(done, late, waited, taken); }
  };

  const Scene* scene_;
  const JobBoard* board_;
  Tally all_;
  std::map<std::string, Tally> by_kind_;
  absl::flat_hash_set<const Actor*> workers_;
  double busy_ = 0;
};

}  // namespace conatus::world
