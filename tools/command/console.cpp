#include "tools/command/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <system_error>

namespace conatus::engine::cli {
namespace {

bool wants_colour(int descriptor) {
  const char* refusal =
      std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): before any thread.
  return (refusal == nullptr || *refusal == '\0') && isatty(descriptor) != 0;
}

bool write_all(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

}  // namespace

Console::Console()
    : colours_output_(wants_colour(STDOUT_FILENO)), colours_errors_(wants_colour(STDERR_FILENO)) {}

void Console::printed(std::string_view agent, std::string_view line) {
  if (colours_output_) {
    const unsigned colour = 32 + (std::accumulate(agent.begin(), agent.end(), 0U) % 5);
    pending_ += fmt::format("\x1b[{}m[{}]\x1b[0m ", colour, agent);
  } else {
    pending_.append("[").append(agent).append("] ");
  }
  pending_.append(line);
  wrote(agent, "\n");
}

void Console::wrote(std::string_view /*agent*/, std::string_view text) {
  constexpr std::size_t most_pending = 1U << 16U;
  pending_.append(text);
  if (pending_.size() > most_pending) flush();
}

void Console::reported(const syntax::Diagnostic& diagnostic) {
  say(syntax::render(diagnostic, colours_errors_));
}

void Console::report(const syntax::Diagnostics& diagnostics) {
  for (const syntax::Diagnostic& diagnostic : diagnostics) reported(diagnostic);
}

bool Console::attempt(absl::FunctionRef<void()> work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    reported(syntax::error({}, error.what()));
    return false;
  }
}

void Console::say(std::string_view text) {
  flush();
  write_all(stderr, text);
}

bool Console::finish() {
  flush();
  if (write_error_ == 0) return true;
  reported(syntax::error(
      {}, "cannot write the output: " + std::generic_category().message(write_error_)));
  return false;
}

void Console::flush() {
  if (!pending_.empty() && !write_all(stdout, pending_)) write_error_ = errno;
  pending_.clear();
}

}  // namespace conatus::engine::cli
