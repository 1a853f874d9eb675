#include "tools/dap/captured_stream.h"

#include <fmt/format.h>

#include <cerrno>
#include <iterator>
#include <random>

#include "runtime/platform/file.h"

namespace conatus::engine::dap {

CapturedStream::CapturedStream(std::FILE* stream) : stream_(stream) {
  std::filesystem::path path;
  do {
    path = std::filesystem::temp_directory_path() /
           fmt::format("conatus-output-{}", std::random_device()());
  } while (!platform::File::create(path, nullptr));
  file_.open(path, std::ios::binary);
  // The stream keeps its descriptor, so this also holds for those who write to that.
  const bool is_captured = file_ && std::freopen(path.string().c_str(), "ab", stream) != nullptr;
  const std::error_code problem(errno, std::generic_category());
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
  if (!is_captured) throw std::system_error(problem);
}

std::string CapturedStream::take(bool wants_whole_lines) {
  std::fflush(stream_);
  unread_.append(std::istreambuf_iterator<char>(file_), {});
  // A line that is not whole may end in the middle of a character.
  const std::size_t length = wants_whole_lines ? unread_.rfind('\n') + 1 : unread_.size();
  std::string taken = unread_.substr(0, length);
  unread_.erase(0, length);
  return taken;
}

}  // namespace conatus::engine::dap
