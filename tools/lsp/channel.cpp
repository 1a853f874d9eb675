#include "tools/lsp/channel.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <array>

#include "tools/command/console.h"

namespace conatus::engine::lsp {
namespace {

constexpr std::size_t largest_message = std::size_t{1} << 28U;

// The last length counts, since what comes before it may be the remains of a broken message.
std::optional<std::size_t> content_length(std::string header) {
  constexpr std::string_view key = "content-length:";
  absl::AsciiStrToLower(&header);
  const std::size_t found = header.rfind(key);
  if (found == std::string::npos) return std::nullopt;
  const std::size_t start = found + key.size();
  std::size_t length = 0;
  const bool is_number =
      absl::SimpleAtoi(header.substr(start, header.find('\r', start) - start), &length);
  return is_number && length <= largest_message ? std::optional(length) : std::nullopt;
}

// Moves `input` past the next message, if all of it is there.
std::optional<std::string_view> take_body(std::string_view& input) {
  constexpr std::string_view blank_line = "\r\n\r\n";
  while (true) {
    const std::size_t header_end = input.find(blank_line);
    if (header_end == std::string_view::npos) return std::nullopt;
    const std::string_view rest = input.substr(header_end + blank_line.size());
    if (const auto length = content_length(std::string(input.substr(0, header_end)))) {
      if (rest.size() < *length) return std::nullopt;
      input = rest.substr(*length);
      return rest.substr(0, *length);
    }
    fmt::print(stderr, "warning: skipped a message that has no valid Content-Length\n");
    input = rest;
  }
}

}  // namespace

bool Channel::wait(std::optional<std::chrono::milliseconds> patience) {
  return !platform::await_input(std::array{platform::standard_input}, patience).empty();
}

std::vector<std::string> Channel::receive() {
  while (is_open_ && buffer_.size() < 2 * largest_message && wait(std::chrono::milliseconds(0))) {
    if (!platform::read_some(platform::standard_input, buffer_)) is_open_ = false;
  }
  std::vector<std::string> bodies;
  std::string_view input = buffer_;
  while (const std::optional<std::string_view> body = take_body(input)) bodies.emplace_back(*body);
  buffer_.erase(0, buffer_.size() - input.size());
  if (buffer_.size() >= 2 * largest_message) buffer_.clear();  // No message is that long.
  return bodies;
}

void Channel::send(std::string_view body) {
  const std::string message = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  std::string_view rest = message;
  if (!output_) return;
  if (const std::error_code problem = platform::write_all(output_->descriptor(), rest)) {
    output_.reset();
    is_open_ = false;
    cli::give_up_output(problem);
  }
}

}  // namespace conatus::engine::lsp
