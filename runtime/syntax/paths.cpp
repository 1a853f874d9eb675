#include "runtime/syntax/paths.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "runtime/platform/machine.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

namespace fs = std::filesystem;

// A device or a pipe counts, so that it is refused for what it is.
bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) || fs::is_other(path, ignored);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code problem;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, problem);
       !problem && entry != fs::directory_iterator(); entry.increment(problem)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

std::vector<fs::path> files_ignoring_case(const fs::path& wanted) {
  std::vector<fs::path> found = {wanted.root_path()};
  for (const fs::path& part : wanted.relative_path()) {
    std::vector<fs::path> longer;
    for (const fs::path& folder : found) {
      std::error_code ignored;
      if (fs::exists(folder / part, ignored)) {
        longer.push_back(folder / part);
        continue;
      }
      for (const std::string& name : names_in(folder)) {
        if (lower_case(name) == lower_case(part.string())) longer.push_back(folder / name);
      }
    }
    found = std::move(longer);
  }
  std::erase_if(found, [](const fs::path& path) { return !is_file(path); });
  return found;
}

Diagnostic not_found(std::string_view written, std::span<const fs::path> candidates, Span origin) {
  std::string help;
  std::vector<std::string> folders;
  for (const fs::path& candidate : candidates) {
    const fs::path folder = candidate.parent_path().lexically_normal();
    const std::string shown = folder.empty() ? "." : folder.generic_string();
    if (std::ranges::count(folders, shown) == 0) folders.push_back(shown);
    if (help.empty()) help = did_you_mean(candidate.filename().string(), names_in(folder));
  }
  Diagnostic diagnostic = error(origin, fmt::format("cannot find {}", written), help);
  diagnostic.notes.push_back(fmt::format("looked in {}", fmt::join(folders, ", ")));
  return diagnostic;
}

// Reading a string turned the \n of "lib\nodes.asl" into a line end.
std::string as_typed(std::string_view written) {
  return absl::StrReplaceAll(std::string(written), {{"\n", "/n"}});
}

// Empty unless it starts as \\server\share does, or as \??\ does, which can lead to any server.
std::string server_of(const fs::path& path) {
  std::string text = lower_case(path.generic_string());
  std::ranges::replace(text, '\\', '/');
  const bool is_remote = text.starts_with("//") || text.starts_with("/??");
  return platform::is_windows && is_remote ? text.substr(0, text.find('/', 2)) : "";
}

}  // namespace

std::string_view path_in_url(std::string_view path) {
  const std::string_view rest = path.substr(std::min(path.find_first_not_of('/'), path.size()));
  return platform::is_windows && rest.find(':') == 1 ? rest : path;
}

fs::path portable_path(std::string_view written) {
  if (written.starts_with("file:")) written = path_in_url(written.substr(5));
  std::string text(written);
  std::ranges::replace(text, '\\', '/');
  return fs::path(text).lexically_normal();
}

bool check_server(std::string_view written, const fs::path& home, Span origin,
                  Diagnostics& diagnostics) {
  const std::string server = server_of(portable_path(as_typed(written)));
  std::error_code ignored;
  if (server.empty() || server == server_of(fs::absolute(home / ".", ignored))) return true;
  diagnostics.push_back(error(origin, fmt::format("{} is on another server", as_typed(written)),
                              "copy the file, or give its share a drive letter with `net use`"));
  return false;
}

std::vector<fs::path> candidates_for(std::string_view written, std::span<const fs::path> folders) {
  const fs::path relative = portable_path(as_typed(written));
  std::vector<fs::path> candidates;
  for (const fs::path& folder : folders) {
    candidates.push_back((folder / relative).lexically_normal());
    if (relative.extension() != ".asl")
      candidates.emplace_back(candidates.back().generic_string() + ".asl");
  }
  return candidates;
}

std::optional<fs::path> find_source(std::string_view written, std::span<const fs::path> candidates,
                                    Span origin, Diagnostics& diagnostics) {
  const std::string name = as_typed(written);
  if (const auto exact = std::ranges::find_if(candidates, is_file); exact != candidates.end()) {
    return *exact;
  }
  for (const fs::path& candidate : candidates) {
    const std::vector<fs::path> found = files_ignoring_case(candidate);
    if (found.size() == 1) {
      diagnostics.push_back(warning(origin,
                                    fmt::format("{} differs in letter case from the file {}", name,
                                                found[0].generic_string()),
                                    "write the name as the file has it"));
      return found[0];
    }
    if (found.size() > 1) {
      diagnostics.push_back(error(origin,
                                  fmt::format("{} could be {} or {}", name,
                                              found[0].generic_string(), found[1].generic_string()),
                                  "write the name in the letter case of the one you mean"));
      return std::nullopt;
    }
  }
  diagnostics.push_back(not_found(name, candidates, origin));
  return std::nullopt;
}

constexpr std::string_view java_help =
    "docs/java.md says what runs, and docs/porting.md how to do without Java";

Diagnostic needs_java(Span span, std::string_view what, std::string_view but) {
  return error(span, fmt::format("this project needs Java for {}, but {}", what, but),
               std::string(java_help));
}

bool is_about_java(const Diagnostic& diagnostic) {
  return diagnostic.help.size() == 1 && diagnostic.help[0] == java_help;
}

void merge_java_errors(Diagnostics& diagnostics) {
  const auto first = std::ranges::find_if(diagnostics, is_about_java);
  if (first == diagnostics.end()) return;
  std::set<std::string> seen = {first->message};
  for (auto other = first + 1; other != diagnostics.end(); ++other) {
    if (is_about_java(*other) && seen.insert(other->message).second) {
      first->marks.push_back({other->span, "and for this"});
    }
  }
  diagnostics.erase(std::remove_if(first + 1, diagnostics.end(), is_about_java), diagnostics.end());
}

}  // namespace conatus::engine::syntax
