// Looks through folders for projects, agents, and the code that surrounds them.
#pragma once

#include <filesystem>
#include <limits>
#include <vector>

#include "runtime/syntax/project.h"
#include "tools/check/model.h"

namespace conatus::engine::check {

using syntax::is_project_file;
[[nodiscard]] bool is_agent_file(const std::filesystem::path& path);
// Whether a build made the folder.
[[nodiscard]] bool is_generated(const std::filesystem::path& folder);

struct Search {
  bool is_recursive = true;
  bool enters_other_projects = true;
  std::size_t most_entries = std::numeric_limits<std::size_t>::max();
};

// Nearest first, and then by name. It skips what is hidden, what a build made, and linked folders.
[[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                                          const Search& search,
                                                          syntax::Diagnostics* problems = nullptr);

// The project files and .asl files at any depth. It is a problem if there are none.
[[nodiscard]] std::vector<std::filesystem::path> sources_in(const std::filesystem::path& folder,
                                                            syntax::Diagnostics& problems);

// Those in the file's folder and the few above it, nearest first.
[[nodiscard]] std::vector<std::filesystem::path> projects_above(const std::filesystem::path& file);

// Takes the words of those files that are programs in other languages.
[[nodiscard]] Outside read_outside(const std::vector<std::filesystem::path>& files);

}  // namespace conatus::engine::check
