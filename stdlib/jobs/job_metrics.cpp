#include "stdlib/jobs/job_metrics.h"

#include <cmath>

#include "stdlib/world/scene_archive.h"

namespace conatus::world {
namespace {

// The clock counts whole nanoseconds, so any finer part is an error of the subtraction.
double seconds_between(double from, double to) { return std::round((to - from) * 1e9) / 1e9; }

}  // namespace

void JobMetrics::count_crew(const Step& step) {
  busy_ += (scene_->now() - step.assigned) * static_cast<double>(step.crew.size());
}

void JobMetrics::count_done(const Job& job) {
  // The clock counts whole nanoseconds.
  constexpr double on_time = 1e-6;
  const double now = scene_->now();
  for (Tally* tally : {&all_, &by_kind_[job.type->name]}) {
    ++tally->done;
    if (now > job.due + on_time) ++tally->late;
    tally->waited += seconds_between(job.arrived, job.began.value_or(now));
    tally->taken += seconds_between(job.arrived, now);
  }
}

void JobMetrics::Tally::report(const std::string& prefix, const Report& report) const {
  const auto count = static_cast<double>(done);
  report(prefix + "jobs_done", count);
  if (done == 0) return;
  report(prefix + "mean_job_wait", waited / count);
  report(prefix + "mean_job_time", taken / count);
  report(prefix + "late_share", static_cast<double>(late) / count);
}

void JobMetrics::report_all(const Report& report) const {
  all_.report("", report);
  for (const auto& [name, type] : board_->types) {
    const auto tally = by_kind_.find(name);
    (tally != by_kind_.end() ? tally->second : Tally()).report(name + "_", report);
  }
  report("jobs_left", static_cast<double>(board_->jobs.size()));
  double busy = busy_;
  double present = 0;
  for (const Actor& actor : scene_->actors) {
    if (!workers_.contains(&actor)) continue;
    present += actor.seconds_present + (actor.is_present ? scene_->now() - actor.came_in : 0);
    if (actor.assignment != nullptr) busy += scene_->now() - actor.assignment->assigned;
  }
  report("utilisation", present > 0 ? std::min(1.0, busy / present) : 0);
}

void JobMetrics::archive(SceneArchive& state) {
  state(all_, by_kind_, busy_);
  for (const Actor& actor : scene_->actors) {
    if (state.pass(workers_.contains(&actor))) workers_.insert(&actor);
  }
}

}  // namespace conatus::world
