// Makes a project from one of the folders in templates/, which are built into the program.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace conatus::engine::scaffold {

[[nodiscard]] std::vector<std::string> template_names();

// Gives the files' names within `folder`, which must be new or empty. Throws Error, and then leaves
// nothing behind.
std::vector<std::string> make_project(const std::filesystem::path& folder,
                                      std::string_view template_name);

}  // namespace conatus::engine::scaffold
