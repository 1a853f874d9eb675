// Errors and warnings as values, and their rendering for a terminal.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/syntax/source.h"

namespace conatus::engine::syntax {

enum class Severity : std::uint8_t { note, warning, error };

// An underlined piece of source.
struct Mark {
  Span span;
  std::string text;
};

struct Diagnostic {
  Severity severity = Severity::error;
  Span span;  // Without a file, the message is shown with no place.
  std::string message;
  std::vector<std::string> help;
  std::vector<Mark> marks;  // Other places that explain it, in any file.
  std::vector<std::string> notes;
  // These two are for hosts. The text says them in its own words.
  std::string agent;
  std::string kind;  // Of a run's problem: what error(Kind) would say, or "condition".
};

[[nodiscard]] inline Diagnostic error(Span span, std::string message, std::string help = "") {
  Diagnostic diagnostic{.span = span, .message = std::move(message)};
  if (!help.empty()) diagnostic.help.push_back(std::move(help));
  return diagnostic;
}

[[nodiscard]] inline Diagnostic warning(Span span, std::string message, std::string help = "") {
  Diagnostic diagnostic = error(span, std::move(message), std::move(help));
  diagnostic.severity = Severity::warning;
  return diagnostic;
}

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] bool has_errors(const Diagnostics& diagnostics);

// Several lines, each ending in "\n".
[[nodiscard]] std::string render(const Diagnostic& diagnostic, bool colour = false);

// "file:line", for notes.
[[nodiscard]] std::string describe(const Span& span);

// The candidate that `name` is most likely a misspelling of, if any is close.
[[nodiscard]] std::optional<std::string> nearest_name(std::string_view name,
                                                      std::span<const std::string> candidates);
// The same as a question for an error's help, or else `otherwise`.
[[nodiscard]] std::string did_you_mean(std::string_view name,
                                       std::span<const std::string> candidates,
                                       std::string_view otherwise = "");

}  // namespace conatus::engine::syntax
