// Does each run in a forked process.
//
// So a project is parsed only once, runs share no lock and no plugin's globals, and a crash costs
// one run. The parent must have no other threads, but for MPI's, which no child uses.
// Windows cannot fork, so there each run's process loads the project for itself.
#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "runtime/platform/process.h"
#include "tools/sweep/outcome.h"

namespace conatus::engine::sweeps {

// With the number of each run.
using Outcomes = std::vector<std::pair<std::size_t, Outcome>>;

class Workers {
 public:
  static constexpr std::chrono::milliseconds usual_patience{100};

  // `version` is that of the project, for a run that loads it again.
  explicit Workers(std::string version = "") : version_(std::move(version)) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  // Ends those that are still running, in good order.
  ~Workers();

  [[nodiscard]] std::size_t size() const { return children_.size(); }
  // Throws Error if there can be no new process.
  void start(std::size_t run, absl::FunctionRef<Outcome(Spool& rows)> work);
  // Gives the runs that end within that time. A signal cuts the wait short.
  [[nodiscard]] Outcomes collect(std::chrono::milliseconds patience = usual_patience);

 private:
  struct Child {
    std::size_t run;
    std::unique_ptr<platform::ChildProcess> process;
    std::unique_ptr<Spool> rows;
    std::string report;
  };

  std::string version_;
  std::vector<Child> children_;
};

// In a process that Workers has started without forking: does its run, and ends.
[[noreturn]] void carry_out(
    platform::Assignment assignment,
    absl::FunctionRef<Outcome(std::size_t run, const std::string& version, Spool& rows)> work);

}  // namespace conatus::engine::sweeps
