#pragma once

#include "tools/command/project_request.h"

namespace conatus::engine::cli {

struct SweepRequest : ProjectRequest {
  std::vector<std::string> variations;
  std::uint64_t first_seed = 1;
  std::uint64_t last_seed = 10;
  std::filesystem::path out;
  std::filesystem::path plot;
  std::filesystem::path tables;
  std::vector<std::string> shown_metrics;
  std::size_t jobs = 0;  // Zero is one for each core.
  bool resumes = false;
  std::string snapshot;  // The bytes of `restored`, which every run starts from.
};

// Gives the exit status.
int sweep(SweepRequest request);

}  // namespace conatus::engine::cli
