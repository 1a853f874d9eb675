#include "tools/format/words.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "runtime/term/text.h"

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): these pointers are places in one text.
namespace conatus::engine::formatting {
namespace {

// The comments of each line of `gap`, as one view. It is empty for a line that has none.
std::vector<std::string_view> lines_of(std::string_view gap) {
  std::vector<std::string_view> lines(1);
  const char* seen = gap.data();
  const auto add_lines_up_to = [&](const char* end) {
    lines.resize(lines.size() + static_cast<std::size_t>(std::count(seen, end, '\n')));
  };
  for (const std::string_view comment : comments_in(gap)) {
    add_lines_up_to(comment.data());
    lines.back() = lines.back().empty() ? comment : joined(lines.back(), comment);
    seen = comment.data() + comment.size();
  }
  add_lines_up_to(gap.data() + gap.size());
  return lines;
}

bool continues(std::string_view line, std::string_view comment, std::string_view text) {
  return line.starts_with("//") && comment.starts_with("//") &&
         column_of(line, text) == column_of(comment, text);
}

// Shares out the comments between two words. The first word of a file has no `previous`.
void read_gap(std::string_view gap, std::string_view text, Word* previous, Word& word) {
  std::vector<std::string_view> lines = lines_of(gap);
  if (word.token.empty()) lines.emplace_back();
  if (const std::string_view last = lines.back(); !last.empty()) {
    if (lines.size() == 1 && previous != nullptr && ends_operand(previous->token)) {
      previous->text = joined(previous->text, last);
    } else {
      word.text = joined(last, word.text);
    }
  }
  lines.pop_back();
  word.starts_line = !lines.empty() || previous == nullptr;
  auto line = lines.begin();
  if (previous != nullptr && line != lines.end()) {
    if (!line->empty()) previous->trailing.push_back(*line);
    for (++line; line != lines.end() && continues(*line, lines.front(), text); ++line)
      previous->trailing.push_back(*line);
  }
  for (; line != lines.end(); ++line) {
    if (!line->empty()) word.above.push_back({*line, word.follows_blank});
    word.follows_blank = line->empty();
  }
}

}  // namespace

std::vector<Word> words_of(const syntax::SourceFile& file, std::span<const syntax::Span> tokens) {
  const std::string_view text = file.text();
  std::vector<Word> words(tokens.size() + 1);
  const char* seen = text.data();
  for (std::size_t index = 0; index < words.size(); ++index) {
    Word& word = words[index];
    word.text = word.token =
        index < tokens.size()
            ? text.substr(tokens[index].begin, tokens[index].end - tokens[index].begin)
            : text.substr(text.size());
    read_gap({seen, word.token.data()}, text, index > 0 ? &words[index - 1] : nullptr, word);
    seen = word.token.data() + word.token.size();
  }
  return words;
}

std::vector<std::string_view> comments_in(std::string_view gap) {
  std::vector<std::string_view> comments;
  for (std::size_t start = gap.find('/'); start != std::string_view::npos; start = gap.find('/')) {
    gap.remove_prefix(start);
    const std::string_view whole =
        gap.substr(0, gap.starts_with("//") ? gap.find('\n') : gap.find("*/", 2) + 2);
    comments.push_back(whole.substr(0, whole.find_last_not_of(" \t") + 1));
    gap.remove_prefix(whole.size());
  }
  return comments;
}

std::size_t column_of(std::string_view part, std::string_view text) {
  std::string_view line(text.data(), part.data());
  line.remove_prefix(line.rfind('\n') + 1);
  std::size_t column = 0;
  for (std::size_t offset = 0; offset < line.size();)
    column += read_character(line, offset) == U'\t' ? 4 - (column % 4) : 1;
  return column;
}

bool is_name(std::string_view token) {
  if (token.empty() || token == ".") return false;
  return !absl::ascii_ispunct(static_cast<unsigned char>(token[0])) ||
         is_among(token.substr(0, 1), {"_", ".", "\"", "'", "#"});
}

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
}

bool ends_operand(std::string_view token) {
  return is_among(token, {")", "]", "}"}) ||
         (is_name(token) && !is_among(token, {"not", "div", "mod"}));
}

}  // namespace conatus::engine::formatting
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
