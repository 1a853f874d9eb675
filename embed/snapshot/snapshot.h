// Saves a system between rounds, and restores it. docs/saving.md says what a snapshot holds.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/interface/native_host.h"

namespace conatus::engine::snapshot {

// What a run was started from.
struct Inputs {
  // A restored one has only its name, search path and environment, and its agents' names and
  // numbers.
  std::optional<syntax::Project> project;
  std::map<std::string, std::string> environment_files;  // That it read while it was being made.
};

// How a restored run is to differ from the one that was saved.
struct Branch {
  std::optional<std::uint64_t> seed;
  std::optional<ClockKind> clock;
  std::optional<Time> think_time;
  std::map<std::string, double> limits;
  std::vector<std::string> settings;  // Each is NAME=VALUE.
};

// Both throw Error, with the cause alone.
[[nodiscard]] std::string save(NativeHost& host, Inputs& inputs);
// If the file is damaged, or needs a plugin, an environment or a hook that is missing, nothing
// changes. If an owner refuses its state, the system is left empty.
void restore(NativeHost& host, Inputs& inputs, std::string_view file, const Branch& branch);

}  // namespace conatus::engine::snapshot
