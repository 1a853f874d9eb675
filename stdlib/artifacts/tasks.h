// Operations that are under way. One that waits is plain data: it names the step that comes next.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "stdlib/artifacts/failures.h"
#include "stdlib/artifacts/registry.h"

namespace conatus::stdlib::artifacts {

struct Task {
  Id artifact = 0;
  std::string agent;
  Value call = 0.0;  // As it was asked for.
  Value step = 0.0;
  bool is_own = false;  // The artifact has named the step, so it may be an internal one.
  // Who waits for it: an intention, another task, or neither.
  std::optional<Completion> done;
  std::optional<std::uint64_t> parent;
  std::optional<Value> step_on_failure;  // While it waits for another artifact.

  void archive(Archive& state) {
    state(artifact, agent, call, step, is_own, done, parent, step_on_failure);
  }
};

// What the running step has said is to follow it.
struct Sequel {
  Value step;
  std::optional<double> milliseconds;
  bool occupies = false;
  std::optional<Task> call;
  std::optional<Value> step_on_failure;
};

// Null if it has none of that name that takes so many arguments. A step may leave out results.
[[nodiscard]] const Operation* find_operation(const ArtifactClass& declared, const Value& call,
                                              bool is_own);
// `results` are the values of its last arguments.
void finish_action(const Completion& done, const Value& call, std::vector<Value> results);

class Tasks {
 public:
  Tasks(Registry& registry, Failures& failures) : registry_(&registry), failures_(&failures) {}

  // These run all that can run, unless a step is running, and then they do so after it.
  void submit(Task task);
  void woken(std::uint64_t number);
  // Its guards may now hold, or it has gone.
  void note_change(Id artifact);

  // After this round.
  void start(Task task) { park_for(std::move(task), 0); }
  // Throws what the artifact's code does.
  void initialise(Instance& instance, const Value& call);

  // Of the artifact's running step.
  [[nodiscard]] bool is_running(Id artifact) const {
    return running_ != nullptr && running_->task->artifact == artifact;
  }
  [[nodiscard]] const std::string& caller(Id artifact) const;
  void continue_with(Id artifact, Sequel sequel);

  void archive(Archive& state) { state(waiting_, parked_, occupants_, last_number_); }

 private:
  struct Running {
    const Task* task;
    bool may_wait = true;
    std::optional<Sequel> sequel;
  };

  void run_all();
  void attempt(Task task);
  void carry_on(Task task, Sequel sequel);
  std::uint64_t park(Task task);
  std::uint64_t park_for(Task task, double milliseconds);
  void finish(const Task& task, std::vector<Value> results);
  void fail(const Task& task, const std::string& message, const std::optional<Value>& reason);

  Registry* registry_;
  Failures* failures_;
  std::map<Id, std::vector<Task>> waiting_;  // For a guard or for their turn, oldest first.
  std::map<std::uint64_t, Task> parked_;     // For a timer, or for another task.
  std::map<Id, std::uint64_t> occupants_;    // Parked tasks that keep an artifact to themselves.
  std::uint64_t last_number_ = 0;

  // These are empty between rounds.
  std::deque<Task> ready_;
  std::set<Id> changed_;
  Running* running_ = nullptr;
  bool is_busy_ = false;
};

}  // namespace conatus::stdlib::artifacts
