#include "tools/sweep/lock.h"

#include <fmt/format.h>

#include "conatus/value.h"
#include "stdlib/data/files.h"

namespace conatus::engine::sweeps {

Lock::Lock(const std::filesystem::path& out)
    : path_(data::followed(out).generic_string() + ".sweep.lock") {
  try {
    file_ = platform::File::lock(path_);
  } catch (const std::system_error& error) {
    throw Error(fmt::format("cannot lock {}: {}", path_.generic_string(), error.code().message()));
  }
  if (!file_) {
    throw Error(fmt::format("another sweep is writing {}; wait for it, or give another --out",
                            out.generic_string()));
  }
}

Lock::~Lock() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace conatus::engine::sweeps
