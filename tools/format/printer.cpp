#include "tools/format/printer.h"

#include <algorithm>

#include "runtime/term/text.h"
#include "tools/format/comment_lines.h"

namespace conatus::engine::formatting {
namespace {

constexpr std::size_t line_width = 100;
// Lining up any further to the right would leave too little room.
constexpr std::size_t deepest_indent = 60;
constexpr std::size_t indent_when_too_deep = 6;
constexpr std::size_t space_before_comment = 2;

// Where the text ends, if it starts at `column`. A comment or a quoted atom may have several lines.
std::size_t column_after(std::string_view text, std::size_t column) {
  const std::size_t start = text.rfind('\n') + 1;
  return character_count(text.substr(start)) + (start == 0 ? column : 0);
}

struct Line {
  std::string code;
  std::size_t width = 0;
  std::span<const std::string_view> trailing;
  bool lines_up = true;  // With the trailing comments of the lines next to it.
};

// Gives the end of the lines from `first` on whose comments line up, and their column.
std::pair<std::size_t, std::size_t> comment_block(std::span<const Line> lines, std::size_t first) {
  if (!lines[first].lines_up) return {first + 1, lines[first].width + 1};
  std::size_t column = 0;
  std::size_t longest = 0;
  std::size_t end = first;
  for (; end < lines.size() && !lines[end].trailing.empty() && lines[end].lines_up; ++end) {
    const std::size_t wider = std::max(column, lines[end].width + space_before_comment);
    for (const std::string_view comment : lines[end].trailing)
      longest = std::max(longest, character_count(comment.substr(0, comment.find('\n'))));
    if (end > first && wider + longest > line_width) break;
    column = wider;
  }
  return {std::max(end, first + 1), column};
}

std::string text_of_lines(std::span<const Line> lines, std::string_view source) {
  std::string text;
  for (std::size_t first = 0; first < lines.size();) {
    for (const auto [end, column] = comment_block(lines, first); first < end; ++first) {
      const Line& line = lines[first];
      text += line.code;
      std::size_t width = line.width;
      for (const std::string_view comment : line.trailing) {
        text.append(column - std::exchange(width, 0), ' ');
        text += moved_to(column, comment, source) + '\n';
      }
      if (line.trailing.empty()) text += '\n';
    }
  }
  return text;
}

class Printer {
 public:
  Printer(std::span<const Word> words, std::span<const Separator> separators,
          std::string_view source)
      : words_(words), separators_(separators), source_(source), measures_(words.size()) {
    for (std::size_t at = 1; at < words.size(); ++at) {
      const std::string_view previous = words[at - 1].text;
      const bool has_lines = previous.find('\n') != std::string_view::npos;
      measures_[at].breaks = measures_[at - 1].breaks + (is_forced(at) ? 1 : 0);
      measures_[at].start = measures_[at - 1].start + space_at(at) +
                            (has_lines ? line_width : character_count(previous));
    }
    for (std::size_t at = words.size(); at-- > 0;)
      measures_[at].next_break =
          is_forced(at) || separators[at].group ? at : measures_[at + 1].next_break;
  }

  std::string text() && {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      const Word& word = words_[at];
      const std::optional<Range>& group = separators_[at].group;
      if (is_forced(at) || (group && !fits(*group))) {
        start_line(at);
      } else {
        write(std::string(space_at(at), ' '));
      }
      measures_[at].column = lines_.back().width;
      measures_[at].margin = margin_;
      write(word.text);
      if (word.trailing.empty()) continue;
      lines_.back().trailing = word.trailing;
      // A comment just after an operator is about the operand below it, so it stands in that
      // column.
      lines_.back().lines_up =
          separators_[at + 1].anchor != at || separators_[at + 1].must_break || is_name(word.token);
    }
    while (!lines_.empty() && lines_.back().code.empty()) lines_.pop_back();
    return text_of_lines(lines_, source_);
  }

 private:
  struct Measure {
    std::size_t start = 0;       // Its column, if the whole file were one line.
    std::size_t breaks = 0;      // Those that are forced, up to this word.
    std::size_t next_break = 0;  // The first word from here on that may start a line.
    std::size_t column = 0;      // Where it was written.
    std::size_t margin = 0;      // The indentation of its line.
  };

  [[nodiscard]] bool is_forced(std::size_t at) const {
    return at == 0 || separators_[at].must_break || !words_[at].above.empty() ||
           !words_[at - 1].trailing.empty();
  }

  // Two clauses on a line have two spaces between them.
  [[nodiscard]] std::size_t space_at(std::size_t at) const {
    if (!separators_[at].has_space) return 0;
    return words_[at - 1].token == "." ? 2 : 1;
  }

  // What cannot be split from the end of the range, such as a comma, has to fit too.
  [[nodiscard]] bool fits(Range range) const {
    const Measure& first = measures_[range.begin];
    const std::size_t end = measures_[range.end].next_break;
    return first.breaks == measures_[range.end - 1].breaks &&
           first.column + measures_[end].start - space_at(end) - first.start <= line_width;
  }

  [[nodiscard]] std::size_t indent_of(const Separator& separator, int extra) const {
    if (!separator.anchor) return 0;
    const Measure& anchor = measures_[*separator.anchor];
    const auto column = static_cast<std::size_t>(
        std::max(0, static_cast<int>(anchor.column) + separator.offset + extra));
    return column <= deepest_indent
               ? column
               : std::min(anchor.margin + indent_when_too_deep, deepest_indent);
  }

  void start_line(std::size_t at) {
    const Word& word = words_[at];
    const Separator& separator = separators_[at];
    bool may_skip = separator.keeps_blank && at > 0;
    const auto begin = [&](bool follows_blank, int extra) {
      if (follows_blank && may_skip) lines_.emplace_back();
      margin_ = indent_of(separator, extra);
      lines_.push_back({std::string(margin_, ' '), margin_});
    };
    for (const CommentLine& comment : word.above) {
      begin(comment.follows_blank, separator.comment_offset);
      write(moved_to(margin_, comment.text, source_));
      may_skip = true;
    }
    may_skip = may_skip && separator.comment_offset == 0;
    begin(word.follows_blank, 0);
  }

  void write(std::string_view text) {
    Line& line = lines_.back();
    line.code += text;
    line.width = column_after(text, line.width);
  }

  std::span<const Word> words_;
  std::span<const Separator> separators_;
  std::string_view source_;
  std::vector<Measure> measures_;
  std::vector<Line> lines_;
  std::size_t margin_ = 0;
};

}  // namespace

std::string print(std::span<const Word> words, std::span<const Separator> separators,
                  std::string_view source) {
  return Printer(words, separators, source).text();
}

}  // namespace conatus::engine::formatting
