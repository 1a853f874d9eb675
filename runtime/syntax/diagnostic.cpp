#include "runtime/syntax/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

constexpr std::size_t widest_line = 160;

std::string paint(std::string_view text, std::string_view code, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

// Control characters in a source must not reach a terminal.
std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, [](char byte) { return byte >= 0 && byte < ' '; }, ' ');
  return result;
}

struct Underline {
  Span span;
  Position position;
  std::string_view text;
  bool primary = false;
};

class Excerpt {
 public:
  Excerpt(const SourceFile* file, std::size_t gutter, bool colour)
      : file_(file), gutter_(gutter), colour_(colour) {}

  void add(const Underline& underline, std::string& out) {
    const SourceFile& file = *underline.span.file;
    const std::size_t column = underline.position.column - 1;
    const std::size_t skipped = column > widest_line - 20 ? column - 40 : 0;
    const std::string_view line =
        characters(file.line(underline.position.line), skipped, skipped + widest_line);
    if (&file != file_) out += fmt::format("  in {}:\n", file.name());
    if (&file != file_ || underline.position.line != line_ || skipped != skipped_) {
      out += fmt::format("  {:>{}} | {}\n", underline.position.line, gutter_, printable(line));
    }
    file_ = &file;
    line_ = underline.position.line;
    skipped_ = skipped;

    const std::size_t indent = column - skipped;
    const std::size_t room = std::max(character_count(line), indent + 1) - indent;
    const Span span = underline.span;
    const std::size_t width = std::clamp<std::size_t>(
        character_count(file.text().substr(span.begin, span.end - span.begin)), 1, room);
    std::string mark =
        underline.primary ? "^" + std::string(width - 1, '~') : std::string(width, '-');
    if (!underline.text.empty()) mark += fmt::format(" {}", underline.text);
    out += fmt::format("  {:{}} | {:{}}{}\n", "", gutter_, "", indent,
                       paint(mark, underline.primary ? "1;32" : "36", colour_));
  }

 private:
  const SourceFile* file_;
  std::size_t gutter_;
  bool colour_;
  std::uint32_t line_ = 0;
  std::size_t skipped_ = 0;
};

void add_excerpts(const Diagnostic& diagnostic, bool colour, std::string& out) {
  std::vector<Underline> underlines;
  std::uint32_t last_line = 0;
  const auto add = [&](Span span, std::string_view text, bool primary) {
    if (span.file == nullptr) return;
    underlines.push_back({span, span.file->position(span.begin), text, primary});
    last_line = std::max(last_line, underlines.back().position.line);
  };
  add(diagnostic.span, "", true);
  for (const Mark& mark : diagnostic.marks) add(mark.span, mark.text, false);
  std::ranges::stable_sort(underlines, {}, [&](const Underline& underline) {
    const SourceFile* file = underline.span.file;
    return std::tuple(file != diagnostic.span.file, std::string_view(file->name()),
                      underline.position.line);
  });
  Excerpt excerpt(diagnostic.span.file, fmt::formatted_size("{}", last_line), colour);
  for (const Underline& underline : underlines) excerpt.add(underline, out);
}

// Counts a swap of neighbours as one edit, since that is the commonest typing mistake.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> old(right.size() + 1);
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t change = left[i - 1] == right[j - 1] ? 0 : 1;
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

bool has_errors(const Diagnostics& diagnostics) {
  return std::ranges::any_of(
      diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
}

std::string render(const Diagnostic& diagnostic, bool colour) {
  constexpr std::array<std::string_view, 3> names = {"note:", "warning:", "error:"};
  constexpr std::array<std::string_view, 3> colours = {"1;36", "1;35", "1;31"};
  const auto severity = static_cast<std::size_t>(diagnostic.severity);
  std::string out;
  if (const SourceFile* file = diagnostic.span.file) {
    const Position position = file->position(diagnostic.span.begin);
    out =
        paint(fmt::format("{}:{}:{}: ", file->name(), position.line, position.column), "1", colour);
  }
  out += fmt::format("{} {}\n", paint(names.at(severity), colours.at(severity), colour),
                     printable(diagnostic.message));
  add_excerpts(diagnostic, colour, out);
  for (const std::string& help : diagnostic.help)
    out += fmt::format("  help: {}\n", printable(help));
  for (const std::string& note : diagnostic.notes)
    out += fmt::format("  note: {}\n", printable(note));
  return out;
}

std::string describe(const Span& span) {
  if (span.file == nullptr) return "code added at run time";
  return fmt::format("{}:{}", span.file->name(), span.file->position(span.begin).line);
}

std::optional<std::string> nearest_name(std::string_view name,
                                        std::span<const std::string> candidates) {
  std::optional<std::string> nearest;
  std::size_t least = std::max<std::size_t>(1, name.size() / 3) + 1;
  const std::string wanted = lower_case(name);
  for (const std::string& candidate : candidates) {
    // So that a name of a million letters is not compared with each.
    if (candidate == name || name.size() > 2 * candidate.size() + 1) continue;
    const std::size_t distance = edit_distance(wanted, lower_case(candidate));
    if (distance >= name.size()) continue;
    if (distance < least || (distance == least && nearest && candidate < *nearest)) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string did_you_mean(std::string_view name, std::span<const std::string> candidates,
                         std::string_view otherwise) {
  const std::optional<std::string> nearest = nearest_name(name, candidates);
  return nearest ? fmt::format("did you mean {}?", *nearest) : std::string(otherwise);
}

}  // namespace conatus::engine::syntax
