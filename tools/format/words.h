// A file as a list of tokens, each with the comments and line breaks round it.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/syntax/source.h"

namespace conatus::engine::formatting {

// One or more comments that have a line to themselves.
struct CommentLine {
  std::string_view text;
  bool follows_blank = false;
};

// Every view is of the file's text.
struct Word {
  std::string_view token;
  std::string_view text;  // The token, with any /* comments */ that have code on both sides.
  std::vector<CommentLine> above;
  // The comment that ends its line, and those below that start in the same column.
  std::vector<std::string_view> trailing;
  bool starts_line = false;
  bool follows_blank = false;  // The line just above it is empty.
};

// The file must parse. A last word with no token has the comments at the end of the file.
[[nodiscard]] std::vector<Word> words_of(const syntax::SourceFile& file,
                                         std::span<const syntax::Span> tokens);

// `gap` lies between two tokens. A // comment comes without the spaces at its end.
[[nodiscard]] std::vector<std::string_view> comments_in(std::string_view gap);

// The column at which `part` of `text` starts, with a tab stop at every fourth column.
[[nodiscard]] std::size_t column_of(std::string_view part, std::string_view text);

// Whether it is a name, a keyword, a number or a string, rather than punctuation.
[[nodiscard]] bool is_name(std::string_view token);
[[nodiscard]] bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens);
// Whether an operand can end with it, so that a + or - after it is a binary operator.
[[nodiscard]] bool ends_operand(std::string_view token);

// From the start of one to the end of the other. Both are views of one text.
[[nodiscard]] inline std::string_view joined(std::string_view first, std::string_view last) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the end follows.
  return {first.data(), last.data() + last.size()};
}

}  // namespace conatus::engine::formatting
