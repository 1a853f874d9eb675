// What one run gave, as it travels from the run's process to the one that keeps the rows.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "stdlib/codec/message_pack.h"
#include "tools/command/inputs.h"
#include "tools/sweep/spool.h"

namespace conatus::engine::sweeps {

using Metrics = std::map<std::string, double>;

struct Outcome {
  Metrics metrics;
  std::uint64_t failed_goals = 0;  // That no plan handled.
  std::vector<cli::Input> inputs;
  std::vector<cli::Input> peer_files;  // From a rank other than 0, which may have its own copies.
  std::string failure;                 // Why the run does not count, if it does not.
  std::string remarks;                 // What it would have shown on stderr.
  std::unique_ptr<Spool> rows;         // For its tables. They travel apart, and it may be null.
};

void write_outcome(codec::Writer& out, const Outcome& outcome);
// Throws codec::FormatError if it is cut short.
[[nodiscard]] Outcome read_outcome(codec::Reader& in);

}  // namespace conatus::engine::sweeps
