// Keeps a second sweep from a file that one is writing.
#pragma once

#include <filesystem>

#include "runtime/platform/file.h"

namespace conatus::engine::sweeps {

// The system releases it if the process dies, and a run's process does not inherit it.
class Lock {
 public:
  // Throws Error if another sweep has it.
  explicit Lock(const std::filesystem::path& out);
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

 private:
  std::filesystem::path path_;  // A file of its own, since each save replaces the others.
  std::optional<platform::File> file_;
};

}  // namespace conatus::engine::sweeps
