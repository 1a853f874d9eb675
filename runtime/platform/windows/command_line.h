#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace conatus::platform {

// Windows gives a program its arguments as one line.
struct CommandLine {
  std::filesystem::path program;
  std::wstring line;
};

// For a command as a project writes it on any system. Throws std::runtime_error.
[[nodiscard]] CommandLine command_line_for(std::vector<std::string> command,
                                           const std::filesystem::path& folder);

}  // namespace conatus::platform
