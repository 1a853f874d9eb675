#include "tools/scaffold/project_template.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "conatus/value.h"
#include "runtime/syntax/project.h"

namespace conatus::engine::scaffold {
namespace {

namespace fs = std::filesystem;

struct Entry {
  std::string_view name;
  std::string_view text;
};

constexpr std::array entries = {
#include "runtime/platform/file.h"
#include "tools/templates.inc"
};

// What the templates call their project, so that each works as it stands.
constexpr const char* placeholder = "my_project";

bool can_name_project(const std::string& word) {
  const syntax::SourceFile file("", {}, fmt::format("MAS {} {{}}", word));
  syntax::Diagnostics diagnostics;
  syntax::check_project_syntax(file, diagnostics);
  return diagnostics.empty();
}

// A folder's name, as a word that a project file and CMake both accept.
std::string project_name(const fs::path& folder) {
  constexpr std::size_t longest = 64;
  fs::path whole = fs::absolute(folder).lexically_normal();
  if (!whole.has_filename()) whole = whole.parent_path();
  std::string word;
  for (const char character : whole.filename().string().substr(0, longest)) {
    if (absl::ascii_isalnum(static_cast<unsigned char>(character))) {
      word += absl::ascii_tolower(static_cast<unsigned char>(character));
    } else if (!word.empty() && !word.ends_with('_')) {
      word += '_';
    }
  }
  if (word.ends_with('_')) word.pop_back();
  if (word.empty()) return "project";
  return can_name_project(word) ? word : "project_" + word;
}

// Removes what it has made, unless told to keep it.
class Draft {
 public:
  Draft() = default;
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    while (!made_.empty()) {
      fs::remove(made_.back(), ignored);
      made_.pop_back();
    }
  }

  void add_folder(const fs::path& folder) {
    // From the inside, since a user may have no right to the folders above one that exists.
    std::error_code problem;
    if (!folder.has_relative_path() || fs::is_directory(folder, problem)) return;
    add_folder(folder.parent_path());
    if (fs::create_directory(folder, problem)) made_.push_back(folder);
    if (problem) refuse(folder, problem);
  }

  void add_file(const fs::path& path, std::string_view text) {
    add_folder(path.parent_path());
    try {
      std::optional<platform::File> file = platform::File::create(path, nullptr);
      if (!file) refuse(path, std::make_error_code(std::errc::file_exists));
      made_.push_back(path);
      if (const auto problem = platform::write_all(file->descriptor(), text)) refuse(path, problem);
      file->close();
    } catch (const std::system_error& error) {
      refuse(path, error.code());
    }
  }

  void keep() { made_.clear(); }

 private:
  [[noreturn]] static void refuse(const fs::path& path, std::error_code cause) {
    throw Error(fmt::format("cannot make {}: {}", path.generic_string(), cause.message()));
  }

  std::vector<fs::path> made_;
};

}  // namespace

std::vector<std::string> template_names() {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    const std::string_view name = entry.name.substr(0, entry.name.find('/'));
    if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
  }
  return names;
}

std::vector<std::string> make_project(const fs::path& folder, std::string_view template_name) {
  Draft draft;
  std::error_code problem;
  const std::string taken =
      folder.generic_string() +
      " already exists, so nothing was made; name a new folder, or an empty one";
  if (fs::exists(fs::symlink_status(folder, problem)) && !fs::is_directory(folder, problem))
    throw Error(taken);
  // Only once it exists is it known which folder a name with ".." in it means.
  draft.add_folder(folder);
  if (!fs::is_empty(folder, problem)) throw Error(taken);

  const std::string name = project_name(folder);
  const auto with_name = [&](std::string_view text) {
    return absl::StrReplaceAll(std::string(text), {{placeholder, name}});
  };
  const std::string prefix = fmt::format("{}/", template_name);
  std::vector<std::string> files;
  for (const Entry& entry : entries) {
    if (!entry.name.starts_with(prefix)) continue;
    files.push_back(with_name(entry.name.substr(prefix.size())));
    draft.add_file(folder / files.back(), with_name(entry.text));
  }
  draft.keep();
  return files;
}

}  // namespace conatus::engine::scaffold
