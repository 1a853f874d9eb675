// The commands of the conatus program. Each gives its exit status.
#pragma once

#include <filesystem>
#include <vector>

#include "runtime/system/system.h"

namespace conatus::engine::cli {

inline constexpr int status_failed = 1;
inline constexpr int status_bad_input = 2;

struct RunRequest {
  std::vector<std::filesystem::path> paths;
  std::vector<std::filesystem::path> plugins;
  std::vector<std::string> settings;
  SystemOptions system;
  bool shows_statistics = false;
  bool is_strict = false;
};

int run(const RunRequest& request);
int check_syntax(const std::vector<std::filesystem::path>& paths);

}  // namespace conatus::engine::cli
