// The kinds of job, and the jobs in progress, as plain data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "stdlib/jobs/duration.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

// What a step's `at` or an arrival's `client` names.
struct Site {
  enum class Kind : std::uint8_t { none, client, object, any_of_class };

  Kind kind = Kind::none;
  std::string name;
};

struct StepType {
  struct Input {
    const Class* kind = nullptr;
    bool is_own = false;  // An earlier step of the job makes it. Otherwise it comes from stock.
  };

  std::string name;
  std::size_t number = 0;         // Among those of all jobs.
  Value pattern = 0;              // That every such step fits.
  std::vector<std::string> crew;  // A skill for each worker. Any worker has the empty one.
  Site at;
  Duration time;
  std::vector<std::size_t> after;  // By their places in the job.
  std::vector<std::size_t> next;
  std::vector<Input> takes;
  std::vector<const Class*> makes;
  bool is_resumable = false;
  std::string place;  // In the world file, as "file:line".

  // Those of its crew, as agents see them.
  [[nodiscard]] Value skills() const;
};

struct JobType {
  std::string name;
  double priority = 0;
  double due = INFINITY;  // In seconds from arrival.
  std::vector<StepType> steps;

  [[nodiscard]] bool needs_client() const;
};

struct ArrivalPlan {
  const JobType* job = nullptr;
  Duration gap;
  std::optional<double> start;
  std::size_t count = SIZE_MAX;
  double until = INFINITY;
  Site client;
};

struct Step {
  enum class Stage : std::uint8_t { later, ready, assigned, running, done };
  // The lowest goes first: by priority, by arrival and by its place in the job.
  using Rank = std::tuple<double, std::size_t, std::size_t>;

  Job* job = nullptr;
  const StepType* type = nullptr;
  Value term = 0;  // step(Job, Name)
  Stage stage = Stage::later;
  double seconds = 0;
  std::size_t unfinished_before = 0;
  Actor* owner = nullptr;  // Of one that is ready: who is finding it a crew.
  bool is_deferred = false;

  // Once it is assigned.
  std::vector<Actor*> crew;
  Thing* site = nullptr;
  std::vector<Thing*> inputs;
  std::size_t arrived = 0;  // Of its crew.
  double assigned = 0;
  double began = 0;
  std::uint64_t attempt = 0;

  [[nodiscard]] Rank rank() const;
  [[nodiscard]] Value stage_term() const;
};

struct Job {
  std::size_t number = 0;
  const JobType* type = nullptr;
  Value term = 0;  // job(Number, Kind, Client)
  Thing* client = nullptr;
  std::string poster;  // The agent that is told how it ends, if there is one.
  double priority = 0;
  double arrived = 0;
  double due = INFINITY;
  std::optional<double> began;
  std::optional<Point> place;  // Of the last step that was done at one.
  std::vector<Step> steps;
  std::size_t unfinished = 0;
  std::vector<Thing*> products;  // That a later step takes.
};

struct JobBoard {
  std::map<std::string, JobType, std::less<>> types;
  std::vector<ArrivalPlan> arrivals;
  std::map<std::size_t, Job> jobs;
  std::multimap<const Thing*, std::size_t> by_client;  // Only ever searched.
  // The steps that are ready and not deferred, by the numbers of their types.
  std::map<std::size_t, std::map<Step::Rank, Step*>> ready;

  // Null if it is over, or never was.
  [[nodiscard]] Job* find_job(const Value& term) const;
  [[nodiscard]] Step* find_step(const Value& term) const;
  void enqueue(Step& step) { ready[step.type->number].emplace(step.rank(), &step); }
  void dequeue(const Step& step);

  void archive(SceneArchive& state);
  // For a pointer to one of its steps.
  void archive(SceneArchive& state, Step*& step) const;
};

}  // namespace conatus::world
