#include "runtime/syntax/file_version.h"

#include <absl/time/clock.h>
#include <sys/stat.h>

namespace conatus::engine::syntax {

std::optional<FileVersion> version_of(const std::filesystem::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  const absl::Time changed_at = absl::TimeFromTimespec(status.st_ctim);
  // Times advance by the kernel's tick, or on some file systems by whole seconds.
  const absl::Duration tick = absl::Milliseconds(status.st_ctim.tv_nsec == 0 ? 2000 : 20);
  if (absl::AbsDuration(absl::Now() - changed_at) <= tick) return std::nullopt;
  return FileVersion{status.st_ino, status.st_size, absl::ToUnixNanos(changed_at)};
}

}  // namespace conatus::engine::syntax
