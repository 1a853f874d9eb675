#include "tools/dap/captured_stream.h"

#include "runtime/platform/redirect.h"

namespace conatus::engine::dap {

CapturedStream::CapturedStream(std::FILE* stream)
    : stream_(stream),
      file_(platform::redirect_to_temporary(stream == stdout ? platform::standard_output
                                                             : platform::standard_error)) {}

std::string CapturedStream::take(bool wants_whole_lines) {
  std::fflush(stream_);
  while (platform::read_some(file_.descriptor(), unread_)) {
  }
  // A line that is not whole may end in the middle of a character.
  const std::size_t length = wants_whole_lines ? unread_.rfind('\n') + 1 : unread_.size();
  std::string taken = unread_.substr(0, length);
  unread_.erase(0, length);
  return taken;
}

}  // namespace conatus::engine::dap
