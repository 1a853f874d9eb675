// Tells whether a file has been edited since it was read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace conatus::engine::syntax {

// Any later edit gives a file another version.
struct FileVersion {
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t changed_at = 0;  // In nanoseconds.

  bool operator==(const FileVersion&) const = default;
};

// Nothing if the file is gone, or has changed so lately that the next edit could get the same time.
[[nodiscard]] std::optional<FileVersion> version_of(const std::filesystem::path& path);

}  // namespace conatus::engine::syntax
