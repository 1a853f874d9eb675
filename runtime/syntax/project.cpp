#include "runtime/syntax/project.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/syntax/decode.h"
#include "runtime/syntax/jacamo_file.h"
#include "runtime/syntax/paths.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::optional<fs::path> project_in(const fs::path& folder, Diagnostics& diagnostics) {
  std::vector<std::string> found;
  std::vector<std::string> jacamo;
  std::error_code problem;
  for (fs::directory_iterator entry(folder, problem); !problem && entry != fs::directory_iterator();
       entry.increment(problem)) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) continue;
    if (extension_of(path) == ".mas2j") found.push_back(path.filename().string());
    if (extension_of(path) == ".jcm") jacamo.push_back(path.filename().string());
  }
  if (found.empty()) found = std::move(jacamo);
  if (found.size() == 1) return folder / found[0];
  std::ranges::sort(found);
  diagnostics.push_back(
      found.empty()
          ? error({}, fmt::format("{} holds no .mas2j or .jcm file", folder.generic_string()),
                  "name a project file, or the .asl files to run")
          : error({},
                  fmt::format("{} holds several projects: {}", folder.generic_string(),
                              fmt::join(found, ", ")),
                  "name the one to run"));
  return std::nullopt;
}

Project project_of_sources(const std::vector<fs::path>& paths, Diagnostics& diagnostics) {
  Project project{.name = paths[0].stem().string(),
                  .search_path = {.base = paths[0].parent_path()}};
  for (const fs::path& path : paths) {
    if (extension_of(path) != ".asl") {
      std::error_code ignored;
      diagnostics.push_back(error(
          {},
          fmt::format(fmt::runtime(fs::exists(path, ignored) ? "cannot run {}" : "cannot find {}"),
                      path.generic_string()),
          "name one .mas2j or .jcm file, one folder that holds one, or .asl files"));
    }
    const fs::path source =
        path.parent_path() == project.search_path.base ? path.filename() : fs::absolute(path);
    project.agents.push_back(
        {.name = path.stem().string(), .source = {source.generic_string(), {}}});
  }
  return project;
}

}  // namespace

bool is_project_file(const fs::path& path) {
  return extension_of(path) == ".mas2j" || is_jacamo_file(path);
}

std::optional<Project> read_project(const SourceFile& file, const Encoding& encoding,
                                    SourceFiles& files, Diagnostics& diagnostics,
                                    const FileReader& reader) {
  return is_jacamo_file(file.name()) ? read_jacamo_file(file, encoding, files, diagnostics, reader)
                                     : read_project_file(file, diagnostics);
}

std::optional<Project> read_project(const std::vector<fs::path>& paths, const Encoding& encoding,
                                    SourceFiles& files, Diagnostics& diagnostics,
                                    const FileReader& reader) {
  std::optional<fs::path> path = paths.at(0);
  std::error_code ignored;
  if (paths.size() == 1 && fs::is_directory(*path, ignored)) path = project_in(*path, diagnostics);
  if (!path) return std::nullopt;
  std::optional<Project> project;
  if (paths.size() > 1 || !is_project_file(*path)) {
    project = project_of_sources(paths, diagnostics);
  } else if (const SourceFile* file =
                 read_source(*path, encoding, {}, files, diagnostics, reader)) {
    project = read_project(*file, encoding, files, diagnostics, reader);
  }
  if (has_errors(diagnostics)) return std::nullopt;
  return project;
}

}  // namespace conatus::engine::syntax
