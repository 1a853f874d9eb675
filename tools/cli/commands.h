// The commands of the conatus program. Each gives its exit status.
#pragma once

#include <filesystem>
#include <vector>

#include "api/session.h"
#include "tools/cli/trace_file.h"

namespace conatus::engine::cli {

inline constexpr int status_failed = 1;
inline constexpr int status_bad_input = 2;

// What to load, and how to run it.
struct ProjectRequest {
  std::vector<std::filesystem::path> paths;
  std::vector<std::filesystem::path> plugins;
  std::vector<std::string> settings;
  SystemOptions system;
  bool is_strict = false;
};

struct RunRequest : ProjectRequest {
  bool shows_statistics = false;
  std::filesystem::path trace;
  TraceFilter trace_filter;
};

struct SweepRequest : ProjectRequest {
  std::vector<std::string> variations;
  std::uint64_t first_seed = 1;
  std::uint64_t last_seed = 10;
  std::filesystem::path out;
  std::filesystem::path plot;
  std::vector<std::string> shown_metrics;
  std::size_t jobs = 1;
  bool resumes = false;
};

// Loads the plugins and the project, and applies the settings. Nothing runs yet.
[[nodiscard]] syntax::Diagnostics prepare(Session& session, const ProjectRequest& request);

int run(const RunRequest& request);
int sweep(const SweepRequest& request);
int check_syntax(const std::vector<std::filesystem::path>& paths);

}  // namespace conatus::engine::cli
