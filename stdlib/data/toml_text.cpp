#include "stdlib/data/toml_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "conatus/value.h"

namespace conatus::data {
namespace {

bool starts_quoted(char next) { return next == '"' || next == '\'' || next == '#'; }

// Where the string or comment that starts at `begin` ends.
std::size_t end_of_quoted(std::string_view text, std::size_t begin) {
  const char mark = text[begin];
  if (mark == '#') return std::min(text.find('\n', begin), text.size());
  const std::size_t marks = text.substr(begin).starts_with(std::string(3, mark)) ? 3 : 1;
  std::size_t end = begin + marks;
  while (end < text.size() && text.substr(end, marks) != text.substr(begin, marks))
    end += mark == '"' && text[end] == '\\' ? 2U : 1U;
  // A string of several lines may end in quotes of its own.
  return std::min(marks == 1 ? end + 1 : text.find_first_not_of(mark, end), text.size());
}

class Outliner {
 public:
  explicit Outliner(std::string_view text) : text_(text) {}

  TomlOutline run() && {
    for (; here_.offset < text_.size(); ++here_.offset) step(text_[here_.offset]);
    std::vector<TomlPiece>& pieces = outline_.pieces;
    // Pieces of tables that follow each other all go before the table after the last.
    for (std::size_t next = pieces.size(); next-- > 1;) {
      if (pieces[next].has_tables && pieces[next - 1].end == pieces[next].begin)
        pieces[next - 1].owner_line = pieces[next].owner_line;
    }
    outline_.values = here_.values;
    return std::move(outline_);
  }

 private:
  static constexpr std::size_t piece_size = 1U << 16U;

  struct Place {
    std::size_t offset = 0;
    std::size_t line = 1;
    std::size_t values = 0;
  };

  void step(char next) {
    if (starts_quoted(next)) return skip_quoted();
    if (next == '[' && depth_ == 0 && !is_in_value_) at_header();
    if (next == '=' || next == ',' || next == '[' || next == '.') ++here_.values;
    if (next == '=') is_in_value_ = true;
    if (next == '\n') ++here_.line;
    if (next == '\n' && depth_ == 0) is_in_value_ = false;
    if ((next == '[' || next == '{') && depth_++ == 0) {
      list_line_ = next == '[' && is_in_value_ ? here_.line : 0;
      items_ = {here_.offset + 1, here_.line, here_.values};
    }
    if ((next == ']' || next == '}') && depth_ > 0) --depth_;
    if (next == ',' && depth_ == 1 && list_line_ != 0 && is_long(items_)) {
      cut(items_, here_.offset + 1, false, list_line_);
      items_ = {here_.offset + 1, here_.line, here_.values};
    }
  }

  void skip_quoted() {
    const std::size_t end = end_of_quoted(text_, here_.offset);
    here_.line += static_cast<std::size_t>(
        std::ranges::count(text_.substr(here_.offset, end - here_.offset), '\n'));
    here_.offset = end - 1;
  }

  // A table can be cut out once the next of its list starts, since nothing can add to it then.
  void at_header() {
    const std::string_view rest = text_.substr(here_.offset);
    const std::size_t brackets = rest.starts_with("[[") ? 2 : 1;
    const std::size_t end = std::min(rest.find_first_of(".]\n\"'"), rest.size());
    const std::string_view name = rest.substr(brackets, end - brackets);
    if (name == tables_name_ && rest.substr(end).starts_with('.')) return;
    const bool starts_item = brackets == 2 && rest.substr(end).starts_with("]]");
    if (starts_item && name == tables_name_) {
      if (!is_long(tables_)) return;
      cut(tables_, here_.offset, true, here_.line);
    }
    tables_name_ = starts_item ? std::optional(name) : std::nullopt;
    tables_ = here_;
  }

  [[nodiscard]] bool is_long(const Place& start) const {
    return here_.offset - start.offset >= piece_size;
  }

  void cut(const Place& start, std::size_t end, bool has_tables, std::size_t owner_line) {
    std::vector<TomlPiece>& pieces = outline_.pieces;
    while (!pieces.empty() && pieces.back().begin >= start.offset) pieces.pop_back();
    pieces.push_back({start.offset, end, start.line, has_tables, owner_line});
    here_.values = start.values;
  }

  std::string_view text_;
  TomlOutline outline_;
  Place here_;
  std::size_t depth_ = 0;
  bool is_in_value_ = false;
  std::size_t list_line_ = 0;  // Zero unless the outermost bracket is a list's.
  Place items_;                // Those of that list which are in no piece yet.
  std::optional<std::string_view> tables_name_;
  Place tables_;  // The same for the tables of that name.
};

}  // namespace

TomlOutline outline_of_toml(std::string_view text) { return Outliner(text).run(); }

void check_key_depth(const std::string& file, std::string_view text) {
  constexpr std::size_t deepest = 100;
  std::vector<std::size_t> depths = {0};  // Just inside each open bracket.
  std::size_t dots = 0;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char next = text[offset];
    if (starts_quoted(next)) offset = end_of_quoted(text, offset) - 1;
    if (next == '[' || next == '{') depths.push_back(depths.back() + std::exchange(dots, 0) + 1);
    if ((next == ']' || next == '}') && depths.size() > 1) depths.pop_back();
    if (next == ',' || next == '\n') dots = 0;
    if (next == '.') ++dots;
    if (depths.back() + dots <= deepest) continue;
    throw Error(fmt::format("{}:{}: tables and lists may nest only {} deep", file,
                            std::ranges::count(text.substr(0, offset), '\n') + 1, deepest));
  }
}

bool is_in_toml_comment(std::string_view text, std::size_t offset) {
  for (std::size_t next = 0; next < offset;) {
    const std::size_t end = starts_quoted(text[next]) ? end_of_quoted(text, next) : next + 1;
    if (end > offset) return text[next] == '#';
    next = end;
  }
  return false;
}

}  // namespace conatus::data
