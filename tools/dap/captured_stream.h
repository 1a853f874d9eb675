// What plugins, Java and other processes write to stdout or stderr, which no editor would show.
#pragma once

#include <cstdio>
#include <string>

#include "runtime/platform/file.h"

namespace conatus::engine::dap {

// It goes to a temporary file. A pipe would fill, and block the thread that has to empty it.
class CapturedStream {
 public:
  // For the rest of the process. Throws std::system_error.
  explicit CapturedStream(std::FILE* stream);

  // The whole lines that have come since the last call, or else all that has.
  [[nodiscard]] std::string take(bool wants_whole_lines);

 private:
  std::FILE* stream_;
  platform::File file_;
  std::string unread_;
};

}  // namespace conatus::engine::dap
