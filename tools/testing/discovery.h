// Finds the files that hold tests, and the project that each belongs to.
#pragma once

#include <filesystem>
#include <vector>

#include "tools/command/project_request.h"

namespace conatus::engine::testing {

struct TestFile {
  std::filesystem::path path;
  std::filesystem::path project;     // Empty if it has none.
  std::filesystem::path jason_root;  // The folder that holds its src/test/jason, if it is in one.
};

// In the order of the request's paths, and by name within a folder. Throws Error.
[[nodiscard]] std::vector<TestFile> find_test_files(const cli::ProjectRequest& request);

// Relative if it is inside the working directory, and otherwise absolute. Equal for equal places.
[[nodiscard]] std::filesystem::path usual_form(const std::filesystem::path& path);

[[nodiscard]] bool is_test(const Plan& plan);

}  // namespace conatus::engine::testing
