#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "runtime/system/system.h"

namespace conatus::engine::core {

// At any depth, those whose names match a regular expression.
[[nodiscard]] std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                                             std::string_view pattern);
// `name` starts at the project's folder. Throws Error.
void write_file(System& system, const std::filesystem::path& name, std::string_view text);
// The half of .save_agent that runs on rank 0. Throws ActionError.
void save_source(System& system, std::string_view file, std::string_view text);

}  // namespace conatus::engine::core
