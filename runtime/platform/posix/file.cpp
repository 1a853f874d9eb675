#include "runtime/platform/file.h"

#include <absl/cleanup/cleanup.h>
#include <absl/time/clock.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "runtime/platform/redirect.h"

namespace conatus::platform {

namespace fs = std::filesystem;

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open_stream(const fs::path& path) {
  // Opening it afresh would lose its place in a file that it has been sent to.
  const std::optional<Descriptor> named = descriptor_named(path);
  return File(checked(named ? fcntl(*named, F_DUPFD_CLOEXEC, 0)
                            : open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY)));
}

std::optional<File> File::create(const fs::path& path, const fs::path* original) {
  struct stat old = {};
  if (original != nullptr) {
    checked(access(original->c_str(), W_OK));
    checked(stat(original->c_str(), &old));
  }
  const int made = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        original != nullptr ? 0600 : 0666);
  if (made < 0 && errno == EEXIST) return std::nullopt;
  File file(checked(made));
  if (original == nullptr) return file;
  // Only root may give a file away, and not every file system has owners and modes.
  [[maybe_unused]] const bool is_given =
      fchown(made, old.st_uid, old.st_gid) == 0 || fchown(made, geteuid(), old.st_gid) == 0;
  fchmod(made, old.st_mode & 0777U);
  return file;
}

File File::temporary() {
  std::string path = fs::temp_directory_path() / "conatus-XXXXXX";
  File file(checked(mkostemp(path.data(), O_CLOEXEC)));
  unlink(path.c_str());
  return file;
}

File redirect_to_temporary(Descriptor output) {
  std::string path = fs::temp_directory_path() / "conatus-XXXXXX";
  const File writer(checked(mkostemp(path.data(), O_APPEND | O_CLOEXEC)));
  const absl::Cleanup remove_name = [&] { unlink(path.c_str()); };
  File reader(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC)));
  checked(dup2(writer.descriptor(), output));
  return reader;
}

std::optional<File> File::lock(const fs::path& path) {
  for (struct stat held = {};;) {
    File file(checked(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)));
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int result = fcntl(file.descriptor(), F_SETLK, &whole);
    if (result < 0 && (errno == EAGAIN || errno == EACCES)) return std::nullopt;
    checked(result);
    checked(fstat(file.descriptor(), &held));
    if (held.st_nlink > 0) return file;  // Otherwise its last holder has just removed it.
  }
}

File File::take_standard_output() {
  File output(fcntl(standard_output, F_DUPFD_CLOEXEC, 0));
  dup2(standard_error, standard_output);
  return output;
}

void File::rewind() const { checked(static_cast<int>(lseek(descriptor_, 0, SEEK_SET))); }

void File::sync() const {
  if (const int result = fsync(descriptor_); result < 0 && errno != EINVAL) checked(result);
}

void File::close() { checked(::close(release())); }

std::error_code rename_over(const fs::path& from, const fs::path& to) {
  std::error_code problem;
  fs::rename(from, to, problem);
  return problem;
}

std::error_code write_all(Descriptor output, std::string_view& text) {
  while (!text.empty()) {
    if (const ssize_t count = write(output, text.data(), text.size()); count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd room = {output, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return {errno, std::generic_category()};
    }
  }
  return {};
}

bool read_some(Descriptor input, std::string& text) {
  std::array<char, 1U << 16U> block;
  const ssize_t count = read(input, block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

std::vector<std::size_t> await_input(std::span<const Descriptor> inputs,
                                     std::optional<std::chrono::milliseconds> limit) {
  std::vector<pollfd> wanted;
  for (const Descriptor input : inputs) wanted.push_back({input, POLLIN, 0});
  poll(wanted.data(), wanted.size(), limit ? static_cast<int>(limit->count()) : -1);
  std::vector<std::size_t> ready;
  for (std::size_t index = 0; index < wanted.size(); ++index)
    if (wanted[index].revents != 0) ready.push_back(index);
  return ready;
}

bool is_terminal(Descriptor descriptor) { return isatty(descriptor) != 0; }

// Otherwise the next file that is opened would take the place of a closed one, and get its text.
void prepare_standard_streams() {
  for (const Descriptor stream : {standard_input, standard_output, standard_error})
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

std::optional<Descriptor> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_symlink(path, ignored) ||
      !fs::equivalent(path.parent_path(), "/proc/self/fd", ignored))
    return std::nullopt;
  return std::stoi(path.filename().string());
}

bool is_reserved_name(const fs::path& /*path*/) { return false; }

bool matches_wildcards(const std::string& name, const std::string& pattern) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

std::vector<fs::path> paths_of_argument(const std::string& argument) { return {argument}; }

std::int64_t written_at(const fs::path& path) {
  std::error_code ignored;
  return static_cast<std::int64_t>(fs::last_write_time(path, ignored).time_since_epoch().count());
}

std::optional<FileVersion> version_of(const fs::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  const absl::Time changed_at = absl::TimeFromTimespec(status.st_ctim);
  // Times advance by the kernel's tick, or on some file systems by whole seconds.
  const absl::Duration tick = absl::Milliseconds(status.st_ctim.tv_nsec == 0 ? 2000 : 20);
  if (absl::AbsDuration(absl::Now() - changed_at) <= tick) return std::nullopt;
  return FileVersion{status.st_ino, status.st_size, absl::ToUnixNanos(changed_at)};
}

}  // namespace conatus::platform
