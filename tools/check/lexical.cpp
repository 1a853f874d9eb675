#include "tools/check/lexical.h"

#include <algorithm>

#include "runtime/syntax/parser.h"

namespace conatus::engine::check {
namespace {

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

// The length of the comment, quoted text, word or single character that `text` starts with.
std::size_t piece_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text[0] != '"' && text[0] != '\'') return std::max<std::size_t>(first_word(text).size(), 1);
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n')
    end += text[0] == '"' && text[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, text.size());
}

}  // namespace

bool is_word_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return byte >= 0x80 || byte == '_' || (byte >= '0' && byte <= '9') ||
         (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

void add_words(std::string_view text, Words& words) {
  while (!text.empty()) {
    const std::string_view word = first_word(text);
    if (!word.empty() && !words.contains(word)) words.emplace(word);
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
}

bool is_typo_of(std::string_view one, std::string_view other) {
  while (!one.empty() && !other.empty() && one.front() == other.front()) {
    one.remove_prefix(1);
    other.remove_prefix(1);
  }
  while (!one.empty() && !other.empty() && one.back() == other.back()) {
    one.remove_suffix(1);
    other.remove_suffix(1);
  }
  if (one.size() == 2 && other.size() == 2) return one[0] == other[1] && one[1] == other[0];
  return std::max(one.size(), other.size()) == 1 && !has_digit(one) && !has_digit(other);
}

Margins read_margins(const syntax::SourceFile& file) {
  constexpr std::array<std::string_view, 3> opening = {"{", "include", "("};
  Margins margins;
  std::size_t matched = 0;
  for (std::uint32_t offset = 0; offset < file.text().size();) {
    const auto length = static_cast<std::uint32_t>(piece_length(file.text().substr(offset)));
    const syntax::Span span = {&file, offset, offset + length};
    const std::string_view piece = text_at(span);
    offset = span.end;
    if (piece.starts_with("//") || piece.starts_with("/*")) {
      margins.comments.push_back(span);
    } else if (piece.find_first_not_of(" \t\n\f") == std::string_view::npos) {
      continue;
    } else if (matched == opening.size()) {
      std::string problem;
      if (const std::optional<syntax::Node> name = syntax::parse_term(piece, problem))
        margins.includes.push_back({name->text, span});
      matched = 0;
    } else {
      matched = piece == opening.at(matched) ? matched + 1 : static_cast<std::size_t>(piece == "{");
    }
  }
  return margins;
}

}  // namespace conatus::engine::check
