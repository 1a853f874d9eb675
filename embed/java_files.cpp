#include "embed/java_files.h"

#include <algorithm>
#include <deque>

namespace conatus::engine {

namespace fs = std::filesystem;

JavaFiles::JavaFiles(const fs::path& folder) {
  // A project file may have been left at the top of a very large tree.
  std::size_t entries_left = 50'000;
  for (std::deque<fs::path> pending = {{}}; !pending.empty(); pending.pop_front()) {
    const fs::path inner = pending.front();
    std::vector<fs::path> files;
    std::vector<fs::path> folders;
    bool is_project = false;
    std::error_code problem;
    for (fs::directory_iterator entry(folder / inner / ".", problem);
         !problem && entry != fs::directory_iterator() && entries_left > 0;
         entry.increment(problem), --entries_left) {
      const fs::path name = entry->path().filename();
      const fs::path kind = name.extension();
      std::error_code ignored;
      if (name.string().starts_with('.') || name == "node_modules") continue;
      if (entry->is_directory(ignored)) {
        if (!entry->is_symlink(ignored) || inner.empty()) folders.push_back(inner / name);
      } else if (kind == ".java" || kind == ".class" || kind == ".jar") {
        files.push_back((folder / inner / name).lexically_normal());
      }
      is_project = is_project || kind == ".mas2j" || kind == ".jcm";
    }
    if (is_project && !inner.empty() && *inner.begin() != "src") continue;
    files_.insert(files_.end(), files.begin(), files.end());
    std::ranges::sort(folders);
    pending.insert(pending.end(), folders.begin(), folders.end());
  }
  std::ranges::sort(files_);
}

bool JavaFiles::has_file_for(std::string_view name) const {
  const fs::path stem = name.substr(name.rfind('.') + 1);
  return std::ranges::any_of(files_, [&](const fs::path& each) { return each.stem() == stem; });
}

bool JavaFiles::has_source_of(std::string_view name) const {
  const std::size_t dot = name.rfind('.');
  return std::ranges::any_of(files_, [&](const fs::path& each) {
    return each.stem() == name.substr(dot + 1) &&
           each.parent_path().filename() == name.substr(0, dot);
  });
}

bool JavaFiles::has_jars() const {
  return std::ranges::any_of(files_, [](const fs::path& each) {
    return each.extension() == ".jar" && each.filename() != "gradle-wrapper.jar";
  });
}

}  // namespace conatus::engine
