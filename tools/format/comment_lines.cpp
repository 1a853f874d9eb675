#include "tools/format/comment_lines.h"

#include <algorithm>

#include "tools/format/words.h"

namespace conatus::engine::formatting {

std::vector<std::string_view> unindented_lines(std::string_view comment) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < comment.size();) {
    start = std::min(comment.find_first_not_of(" \t", start), comment.size());
    lines.push_back(comment.substr(start, comment.find('\n', start) - start));
    start += lines.back().size() + 1;
  }
  return lines;
}

std::string moved_to(std::size_t column, std::string_view comment, std::string_view source) {
  const std::vector<std::string_view> lines = unindented_lines(comment);
  if (lines.size() == 1) return std::string(comment);
  const std::span<const std::string_view> later = std::span(lines).subspan(1);
  // The later lines move left only until one of them reaches the margin.
  std::size_t old_column = column_of(comment, source);
  for (const std::string_view line : later)
    if (!line.empty()) old_column = std::min(old_column, column + column_of(line, source));
  if (old_column == column) return std::string(comment);
  std::string text(lines.front());
  for (const std::string_view line : later) {
    text += '\n';
    if (!line.empty()) text.append(column_of(line, source) + column - old_column, ' ').append(line);
  }
  return text;
}

}  // namespace conatus::engine::formatting
