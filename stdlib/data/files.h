// Writes files so that a failure loses nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "runtime/platform/file.h"

namespace conatus::data {

// Unlike fs::canonical, this follows a link to a file that is yet to be made. It leaves a loop as
// a link.
[[nodiscard]] std::filesystem::path followed(std::filesystem::path path);
// The same for every name of one file. It never fails: a pipe keeps the name that it was given.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);
// Whether it is a device, a pipe or a name such as /dev/stdout, which is written and not replaced.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

// A file that grows beside the one that it is to replace. Links are followed, and the old file's
// permissions are kept. It throws Error, and is then of no more use.
class Draft {
 public:
  // Of a log, the whole lines are worth keeping even if it is never committed. So it grows under
  // its own name if there is no old file.
  enum class Kind : std::uint8_t { document, log };

  explicit Draft(std::filesystem::path path, Kind kind = Kind::document);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void write(std::string_view text);
  void commit();

 private:
  void create();
  void discard();
  [[noreturn]] void fail(std::error_code cause);

  std::filesystem::path path_;
  Kind kind_;
  std::filesystem::path target_;  // With its links followed.
  std::filesystem::path draft_;   // Empty for a stream.
  platform::File file_;
  std::size_t whole_bytes_ = 0;  // Up to the last line end.
  std::size_t bytes_ = 0;
  bool has_old_file_ = false;
};

// The old file stays until the new one is whole. Throws Error.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace conatus::data
