// What to load, for every command that takes a project.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "embed/session.h"
#include "tools/cli/options.h"

namespace conatus::engine::cli {

struct ProjectRequest {
  std::vector<std::filesystem::path> paths;
  std::vector<std::filesystem::path> plugins;
  std::vector<std::string> settings;
  SystemOptions system;
  bool is_strict = false;
  std::filesystem::path restored;  // To go on from, in place of `paths`.
  snapshot::Branch branch;         // As far as the flags give it; see branch_of().
};

// The paths, named "files", with --set, --plugin, --limit and --encoding.
void declare_project(
    Options& options, ProjectRequest& request,
    const char* help = "A .mas2j or .jcm file, a folder that holds one, or .asl files");
// --restore, after the rest. The command then needs either that or the paths.
void declare_restore(Options& options, ProjectRequest& request);
void declare_limits(Options& options, Limits& limits);
void declare_encoding(Options& options, syntax::Encoding& encoding);
// --until and --strict.
void declare_ending(Options& options, ProjectRequest& request);
void declare_think_time(Options& options, SystemOptions& system);
// --clock, --think-time and --seed. Without --seed, one is drawn.
void declare_clock_and_seed(Options& options, SystemOptions& system);

// NAME=VALUE for each limit that is not the usual one, but for `memory`, which is each machine's
// own.
[[nodiscard]] std::vector<std::string> changed_limits(const Limits& limits);
// Its --restore, --plugin, --limit, --encoding, --think-time and --set as a shell takes them, each
// after a space.
[[nodiscard]] std::string flags_of(const ProjectRequest& request);
// For a run that somebody can pause: unless --limit says otherwise, a query that cannot pause has
// to end by itself within about a second.
void keep_pausable(Limits& limits);

// How the run is to differ from its snapshot.
[[nodiscard]] snapshot::Branch branch_of(const ProjectRequest& request);
// Loads the plugins and the project, and applies the settings. Nothing runs yet.
[[nodiscard]] syntax::Diagnostics prepare(Session& session, const ProjectRequest& request);
// Instead of that and Session::start(), for a request with a snapshot. It is read into `bytes`.
[[nodiscard]] syntax::Diagnostics restore(Session& session, const ProjectRequest& request,
                                          std::string& bytes);

}  // namespace conatus::engine::cli
