// What the editor asks to run.
#pragma once

#include <filesystem>

#include "tools/dap/client.h"
#include "tools/run/run_request.h"

namespace conatus::engine::dap {

struct Launch {
  cli::RunRequest run;
  std::filesystem::path folder;  // As the editor spells it.
  bool stops_on_entry = false;
  bool is_debugged = true;
};

// From the arguments of `launch`, whose cwd starts from `base` and becomes the current folder.
// Throws Error.
[[nodiscard]] Launch read_launch(const Json& arguments, const std::filesystem::path& base);

}  // namespace conatus::engine::dap
