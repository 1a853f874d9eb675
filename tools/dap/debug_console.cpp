#include "tools/dap/debug_console.h"

#include <fmt/format.h>

namespace conatus::engine::dap {

void DebugConsole::capture_streams() {
  try {
    if (!output_) output_.emplace(stdout);
    if (!errors_) errors_.emplace(stderr);
  } catch (const std::system_error& error) {
    say(fmt::format(
        "warning: metrics, and what plugins print, go to the adapter's stderr, since it cannot "
        "make a temporary file: {}",
        error.code().message()));
  }
}

void DebugConsole::printed(std::string_view agent, std::string_view line) {
  add("stdout", fmt::format("[{}] {}\n", agent, line));
}

void DebugConsole::wrote(std::string_view /*agent*/, std::string_view text) {
  add("stdout", std::string(text));
}

void DebugConsole::reported(const syntax::Diagnostic& diagnostic) {
  add("stderr", syntax::render(diagnostic), diagnostic.span);
}

void DebugConsole::say(const std::string& line, const syntax::Span& span) {
  add("console", line + "\n", span);
}

void DebugConsole::add(std::string_view category, std::string text, const syntax::Span& span) {
  close_latest();
  latest_ = {category, std::move(text), {}};
  place_latest(span);
}

void DebugConsole::place_latest(const syntax::Span& span) {
  if (latest_.text.empty() || !latest_.place.is_null() || span.file == nullptr) return;
  latest_.place = sources_->place_of(span);
  latest_.place.erase("endLine");
  latest_.place.erase("endColumn");
}

void DebugConsole::close_latest() {
  constexpr std::size_t largest_batch = 1U << 16U;
  if (latest_.text.empty()) return;
  if (latest_.category == batch_.category && latest_.place == batch_.place &&
      batch_.text.size() < largest_batch) {
    batch_.text += latest_.text;
  } else {
    send_captured(true);
    send(std::exchange(batch_, std::move(latest_)));
  }
  latest_ = {};
}

void DebugConsole::flush() {
  close_latest();
  send_captured(true);
  send(std::exchange(batch_, {}));
}

void DebugConsole::flush_all() {
  flush();
  send_captured(false);
}

void DebugConsole::send_captured(bool wants_whole_lines) {
  if (output_) send({"stdout", output_->take(wants_whole_lines), {}});
  if (errors_) send({"stderr", errors_->take(wants_whole_lines), {}});
}

void DebugConsole::send(Piece piece) {
  if (piece.text.empty()) return;
  Json body = std::move(piece.place);
  body["category"] = piece.category;
  body["output"] = std::move(piece.text);
  client_->announce("output", std::move(body));
}

}  // namespace conatus::engine::dap
