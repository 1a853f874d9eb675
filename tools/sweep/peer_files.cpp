#include "tools/sweep/peer_files.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>

#include "runtime/platform/file.h"
#include "tools/sweep/table_store.h"
#include "tools/tables/table_reader.h"

namespace conatus::engine::sweeps {
namespace {

namespace fs = std::filesystem;

// Caches, installed packages and build trees are large, or change by themselves.
bool is_left_out(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.ends_with('~') || name == "__pycache__" ||
         name == "node_modules" || cli::revision_of(path / "pyvenv.cfg") ||
         cli::revision_of(path / "CMakeCache.txt");
}

bool is_table_in(const fs::path& folder, const fs::path& path) {
  std::error_code ignored;
  return path.extension() == ".csv" && fs::equivalent(path.parent_path(), folder, ignored) &&
         tables::TableReader(path).is_table();
}

// It follows links, and `seen` keeps it out of their circles.
void add_files_under(const fs::path& folder, std::set<fs::path>& seen,
                     std::vector<fs::path>& files) {
  std::error_code problem;
  if (!seen.insert(fs::canonical(folder, problem)).second) return;
  for (fs::directory_iterator entry(folder, problem); !problem && entry != fs::directory_iterator();
       entry.increment(problem)) {
    const fs::path& path = entry->path();
    // The runs say which sources they read.
    if (is_left_out(path) || path.extension() == ".asl" || syntax::is_project_file(path)) continue;
    std::error_code ignored;
    entry->is_directory(ignored) ? add_files_under(path, seen, files) : files.push_back(path);
  }
}

}  // namespace

PeerFiles::PeerFiles(const cli::SweepRequest& request, Session& session)
    : request_(&request),
      session_(&session),
      folder_(fs::absolute(session.environment_host().folder() / ".")) {
  for (const std::string& name : find()) {
    // An empty one is most likely a log that a shell has just opened.
    if (const cli::Revision revision = cli::revision_of(folder_ / name);
        revision && revision->second > 0)
      files_[name] = {revision, cli::digest_of(folder_ / name)};
  }
}

std::set<std::string> PeerFiles::find() const {
  const std::optional<syntax::Project>& project = session_->project();
  if (!project || !project->environment) return {};
  const syntax::Node& call = *project->environment;
  if (call.text != "process" || call.children.empty()) return {};
  std::set<fs::path> seen;
  std::vector<fs::path> paths;
  add_files_under(folder_, seen, paths);
  for (const syntax::Node& word : call.children[0].children) {
    std::vector<std::string> names =
        absl::StrSplit(word.text, absl::ByAnyChar(" \"'=,;&|<>"), absl::SkipEmpty());
    names.push_back(word.text);
    for (const std::string& name : names) {
      const fs::path path = folder_ / name;
      paths.push_back(path);
      // A script elsewhere has its modules and data beside it.
      if (name.starts_with("../") && cli::revision_of(path))
        add_files_under(path.parent_path(), seen, paths);
    }
  }
  std::vector<fs::path> outputs = {request_->out, request_->plot, series_file_of(*request_)};
  outputs.insert(outputs.end(), platform::standard_output_paths.begin(),
                 platform::standard_output_paths.end());
  std::set<std::string> names;
  for (const fs::path& path : paths) {
    const auto is_same = [&](const fs::path& output) {
      std::error_code ignored;
      return fs::equivalent(path, output, ignored);
    };
    if (cli::revision_of(path) && !cli::is_sweep_output(path) &&
        !is_table_in(request_->tables, path) && std::ranges::none_of(outputs, is_same))
      names.insert(cli::input_name(path, *session_));
  }
  return names;
}

std::vector<cli::Input> PeerFiles::inputs() const {
  std::vector<cli::Input> inputs;
  inputs.reserve(files_.size());
  for (const auto& [name, file] : files_) inputs.push_back({name, file.digest});
  return inputs;
}

std::set<std::string> PeerFiles::take_changed() {
  std::set<std::string> names;
  for (auto& [name, file] : files_) {
    const cli::Revision now = cli::revision_of(folder_ / name);
    if (std::exchange(file.revision, now) != now) names.insert(name);
  }
  return names;
}

std::set<std::string> PeerFiles::created() const {
  std::set<std::string> names = find();
  std::erase_if(names, [&](const std::string& name) {
    const cli::Revision revision = cli::revision_of(folder_ / name);
    return files_.contains(name) || !revision || revision->second == 0;
  });
  return names;
}

}  // namespace conatus::engine::sweeps
