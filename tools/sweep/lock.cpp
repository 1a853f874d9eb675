#include "tools/sweep/lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "conatus/value.h"
#include "stdlib/data/files.h"

namespace conatus::engine::sweeps {

Lock::Lock(const std::filesystem::path& out) : path_(data::followed(out).string() + ".sweep.lock") {
  // A sweep that ends removes the file, perhaps just after this one has opened it.
  for (struct stat held = {}; held.st_nlink == 0;) {
    if (descriptor_ >= 0) close(descriptor_);
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (descriptor_ >= 0 && fcntl(descriptor_, F_SETLK, &whole) == 0 &&
        fstat(descriptor_, &held) == 0)
      continue;
    const int problem = errno;
    if (descriptor_ >= 0) close(descriptor_);
    if (descriptor_ >= 0 && (problem == EAGAIN || problem == EACCES)) {
      throw Error(fmt::format("another sweep is writing {}; wait for it, or give another --out",
                              out.string()));
    }
    throw Error(fmt::format("cannot lock {}: {}", path_.string(),
                            std::generic_category().message(problem)));
  }
}

Lock::~Lock() {
  unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace conatus::engine::sweeps
