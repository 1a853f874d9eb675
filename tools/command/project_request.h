// What to load, for every command that takes a project.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "api/session.h"
#include "tools/cli/options.h"

namespace conatus::engine::cli {

struct ProjectRequest {
  std::vector<std::filesystem::path> paths;
  std::vector<std::filesystem::path> plugins;
  std::vector<std::string> settings;
  SystemOptions system;
  bool is_strict = false;
};

// The paths, named "files", with --set, --plugin and --limit.
void declare_project(Options& options, ProjectRequest& request);
void declare_limits(Options& options, Limits& limits);
// --until and --strict.
void declare_ending(Options& options, ProjectRequest& request);
// --clock and --seed. Without --seed, one is drawn.
void declare_clock_and_seed(Options& options, SystemOptions& system);

// Loads the plugins and the project, and applies the settings. Nothing runs yet.
[[nodiscard]] syntax::Diagnostics prepare(Session& session, const ProjectRequest& request);

}  // namespace conatus::engine::cli
