#include "tools/lsp/channel.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "stdlib/data/files.h"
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

Channel::Channel() : output_(dup(STDOUT_FILENO)) { dup2(STDERR_FILENO, STDOUT_FILENO); }

Channel::~Channel() { close(output_); }

bool Channel::wait(std::optional<std::chrono::milliseconds> patience) {
  pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, patience ? static_cast<int>(patience->count()) : -1) > 0;
}

std::vector<std::string> Channel::receive() {
  std::array<char, 1U << 16U> block{};
  while (is_open_ && buffer_.size() < 2 * largest_message && wait(std::chrono::milliseconds(0))) {
    const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
    if (count > 0) buffer_.append(block.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) is_open_ = false;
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
  if (output_ < 0) return;
  if (const std::error_code problem = data::write_all(output_, rest)) {
    close(std::exchange(output_, -1));
    is_open_ = false;
    cli::give_up_output(problem);
  }
}

}  // namespace conatus::engine::lsp
