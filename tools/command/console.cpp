#include "tools/command/console.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <numeric>

#include "runtime/interface/exceptions.h"
#include "runtime/platform/file.h"
#include "runtime/platform/signals.h"
#include "tools/command/signals.h"

namespace conatus::engine::cli {
namespace {

bool wants_colour(platform::Descriptor descriptor) {
  const char* refusal =
      std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): before any thread.
  return (refusal == nullptr || *refusal == '\0') && platform::is_terminal(descriptor);
}

}  // namespace

Console::Console()
    : colours_output_(wants_colour(platform::standard_output)),
      colours_errors_(wants_colour(platform::standard_error)) {}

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
  } catch (...) {
    reported(syntax::error({}, describe_exception()));
    return false;
  }
}

void Console::say(std::string_view text) {
  flush();
  // A long sweep is worth more than its progress bar, so this does not cut it short.
  if (platform::write_all(platform::standard_error, text)) has_lost_errors_ = true;
}

bool Console::finish() {
  flush();
  return !has_lost_output_ && !has_lost_errors_;
}

void Console::flush() {
  if (pending_.empty()) return;
  std::fflush(stdout);  // What a plugin has printed.
  std::string_view text = pending_;
  if (const auto problem = has_lost_output_
                               ? std::error_code()
                               : platform::write_all(platform::standard_output, text)) {
    has_lost_output_ = true;
    give_up_output(problem);
  }
  pending_.clear();
}

std::string describe_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "the program ran out of memory";
  } catch (const Interrupted&) {
    return "the run was interrupted";
  } catch (...) {
    return message_of_current_exception();
  }
}

void give_up_output(std::error_code cause) {
  if (cause == std::errc::broken_pipe) return platform::signal_closed_pipe();
  const std::string message = "error: cannot write the output: " + cause.message() + "\n";
  std::fputs(message.c_str(), stderr);
  cut_short();
}

}  // namespace conatus::engine::cli
