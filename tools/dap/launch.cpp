#include "tools/dap/launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "tools/check/findings.h"
#include "tools/check/folders.h"
#include "tools/check/survey.h"
#include "tools/cli/parse.h"
#include "tools/dap/sources.h"

namespace conatus::engine::dap {
namespace {

namespace fs = std::filesystem;

// An agent's file stands for the project that reaches it, as it does for `conatus check`.
fs::path project_or_file(const fs::path& path, const syntax::Encoding& encoding) {
  if (!check::is_agent_file(path)) return path;
  const check::Request request = {.encoding = encoding};
  for (const fs::path& project : check::projects_above(path)) {
    check::Survey survey(request);
    survey.load_project(project, false);
    if (survey.reaches(check::identity_of(path))) return project;
  }
  return path;
}

// So that messages name it as they would in a terminal.
fs::path as_typed_in(const fs::path& folder, const fs::path& path) {
  const fs::path relative = path.lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

void read_args(const Json& args, cli::RunRequest& run) {
  if (!args.is_null() &&
      (!args.is_array() || !std::ranges::all_of(args, std::mem_fn(&Json::is_string))))
    throw Error(R"(args must be a list of strings, such as ["--seed", "7"])");
  cli::parse(std::vector<std::string>(args.begin(), args.end()), [&](cli::Options& options) {
    cli::declare_project(options, run);
    cli::declare_ending(options, run);
    cli::declare_clock_and_seed(options, run.system);
    options.flag("--keep-alive", "", run.system.keep_alive);
  });
}

}  // namespace

Launch read_launch(const Json& arguments, const fs::path& base) {
  Launch launch = {.folder = base / read_path(field_of<std::string>(arguments, "cwd", "")),
                   .stops_on_entry = field_of(arguments, "stopOnEntry", false),
                   .is_debugged = !field_of(arguments, "noDebug", false)};
  std::error_code problem;
  fs::current_path(launch.folder, problem);
  if (problem)
    throw Error(fmt::format("cannot run in {}: {}", launch.folder.string(), problem.message()));
  cli::RunRequest& run = launch.run;
  read_args(part_of(arguments, "args"), run);
  if (const auto program = field_of<std::string>(arguments, "program", ""); !program.empty()) {
    fs::path path = (launch.folder / read_path(program)).lexically_normal();
    if (run.paths.empty()) path = project_or_file(path, run.system.encoding);
    run.paths.insert(run.paths.begin(), as_typed_in(launch.folder, path));
  }
  if (run.paths.empty())
    throw Error("program is missing; it names an .asl file, a project file or a project's folder");
  return launch;
}

}  // namespace conatus::engine::dap
