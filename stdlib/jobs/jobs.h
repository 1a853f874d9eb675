// The life of a job: it is posted, its steps become ready in turn, and it is done or cancelled.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "stdlib/jobs/job_metrics.h"
#include "stdlib/world/objects.h"

namespace conatus::world {

struct JobRequest {
  const JobType* type = nullptr;
  Thing* client = nullptr;
  std::string poster;
  std::optional<double> priority;
  std::optional<double> due;
};

class Jobs : public Rules {
 public:
  // `random` is the parent of each job's stream.
  Jobs(const Rules& rules, JobBoard& board, Objects& objects, JobMetrics& metrics,
       data::RandomStream random)
      : Rules(rules), board_(&board), objects_(&objects), metrics_(&metrics), random_(random) {}

  void show_types();
  // Its times are drawn from `random`.
  Job& post(const JobRequest& request, data::RandomStream random);
  // For an agent or the host. The options are priority(P), due(Seconds) and client(Object).
  Job& post(const Value& kind, const Value& options, const std::string& poster);
  // None of its steps has a crew or an owner.
  void cancel(Job& job);

  void set_stage(Step& step, Step::Stage stage);
  // Its crew has been let go. Whoever was first in it leaves what the step makes.
  void finish(Step& step, Thing* site, const Actor& maker);

  // It is not offered until `recall_deferred`.
  void defer(Step& step);
  void recall_deferred();

  void archive(SceneArchive& state);
  void record_present();

 private:
  void record_types();
  void make(Step& step, const Class& kind, Thing* site, const Actor& maker);
  void close(Job& job, const char* outcome);

  JobBoard* board_;
  Objects* objects_;
  JobMetrics* metrics_;
  data::RandomStream random_;
  std::map<std::pair<std::string, std::string>, std::size_t> posted_;  // By poster and kind.
  std::vector<Value> deferred_;
  std::size_t last_job_ = 0;
};

}  // namespace conatus::world
