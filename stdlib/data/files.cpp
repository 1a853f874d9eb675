#include "stdlib/data/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <utility>

#include "conatus/value.h"

namespace conatus::data {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

// That of /proc/self/fd/1, to which /dev/stdout leads, is 1.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_symlink(path, ignored) ||
      !fs::equivalent(path.parent_path(), "/proc/self/fd", ignored))
    return std::nullopt;
  return static_cast<int>(std::strtol(path.filename().c_str(), nullptr, 10));
}

// Makes Ctrl-C and the like wait, so that they leave no draft behind.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&held, number);
    pthread_sigmask(SIG_BLOCK, &held, &previous_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_{};
};

}  // namespace

std::error_code write_all(int descriptor, std::string_view& text) {
  while (!text.empty()) {
    if (const ssize_t count = ::write(descriptor, text.data(), text.size()); count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd output = {descriptor, POLLOUT, 0};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return last_error();
    }
  }
  return {};
}

fs::path followed(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int count = 0; count < most_links; ++count) {
    if (!fs::is_symlink(path, ignored) || descriptor_named(path)) break;
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(followed(path), ignored);
  return fs::exists(status) && !fs::is_regular_file(status);
}

Draft::Draft(fs::path path, Kind kind)
    : path_(std::move(path)), kind_(kind), target_(followed(path_)) {
  if (const std::optional<int> named = descriptor_named(target_)) {
    // Opening it afresh would lose its place in a file that it has been sent to.
    descriptor_ = fcntl(*named, F_DUPFD_CLOEXEC, 0);
  } else if (is_stream(target_)) {
    descriptor_ = open(target_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
  } else {
    create();
  }
  if (descriptor_ < 0) fail(last_error());
}

Draft::~Draft() { discard(); }

void Draft::create() {
  constexpr std::size_t longest_stem = 200;
  struct stat old = {};
  has_old_file_ = stat(target_.c_str(), &old) == 0;
  if (has_old_file_ ? access(target_.c_str(), W_OK) != 0 : errno != ENOENT) fail(last_error());
  const bool is_in_place = kind_ == Kind::log && !has_old_file_;
  const std::string stem = target_.filename().string().substr(0, longest_stem);
  fs::path name;
  auto number = static_cast<std::uint64_t>(getpid());
  do {
    name =
        is_in_place ? target_ : target_.parent_path() / fmt::format("{}.{}.part", stem, number++);
    descriptor_ =
        open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_old_file_ ? 0600 : 0666);
  } while (descriptor_ < 0 && errno == EEXIST && !is_in_place);
  if (descriptor_ < 0) fail(last_error());
  draft_ = std::move(name);
  if (!has_old_file_) return;
  // Only root may give a file away, and not every file system has owners and modes.
  [[maybe_unused]] const bool is_given = fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                                         fchown(descriptor_, geteuid(), old.st_gid) == 0;
  fchmod(descriptor_, old.st_mode & ACCESSPERMS);
}

void Draft::write(std::string_view text) {
  std::string_view rest = text;
  const std::error_code problem = write_all(descriptor_, rest);
  text.remove_suffix(rest.size());
  if (const std::size_t end = text.rfind('\n'); end != std::string_view::npos)
    whole_bytes_ = bytes_ + end + 1;
  bytes_ += text.size();
  if (!problem) return;
  if (!draft_.empty() && ftruncate(descriptor_, static_cast<off_t>(whole_bytes_)) != 0)
    whole_bytes_ = 0;
  fail(problem);
}

void Draft::commit() {
  // Otherwise a power cut could leave neither the old text nor the new.
  if (has_old_file_ && fsync(descriptor_) != 0 && errno != EINVAL) fail(last_error());
  if (close(std::exchange(descriptor_, -1)) != 0) fail(last_error());
  if (!draft_.empty() && rename(draft_.c_str(), target_.c_str()) != 0) fail(last_error());
  draft_.clear();
}

void Draft::discard() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (draft_.empty() || (kind_ == Kind::log && whole_bytes_ > 0)) return;
  unlink(draft_.c_str());
  draft_.clear();
}

void Draft::fail(std::error_code cause) {
  discard();
  std::string message = fmt::format("cannot write {}: {}", path_.string(), cause.message());
  if (has_old_file_ && !draft_.empty())
    message += "; the old file stays, and the new lines are in " + draft_.string();
  throw Error(message);
}

void replace_file(const fs::path& path, std::string_view text) {
  std::optional<HeldSignals> held;
  if (!is_stream(path)) held.emplace();  // A pipe may keep it waiting for ever.
  Draft draft(path);
  draft.write(text);
  draft.commit();
}

}  // namespace conatus::data
