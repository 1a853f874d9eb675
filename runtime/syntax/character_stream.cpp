#include "runtime/syntax/character_stream.h"

#include <Token.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "runtime/syntax/decode.h"
#include "runtime/term/spelling.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

bool is_space(char32_t character) {
  return character == 0xA0 || (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
         character == 0x3000 || character == 0xFEFF;
}

char class_of(char32_t character) {
  if (is_space(character)) return ' ';
  if (!is_letter(character)) return '\x7f';
  return is_upper_case(character) ? 'Z' : 'z';  // No keyword has a z.
}

}  // namespace

CharacterStream::CharacterStream(std::string_view text) : text_(text), classes_(text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if ((text[offset] & 0x80) == 0) {
      ++offset;
      continue;
    }
    const std::size_t start = offset;
    const char replacement = class_of(read_character(text, offset).value_or(0));
    classes_.replace(start, offset - start, offset - start, replacement);
  }
}

std::size_t CharacterStream::LA(ssize_t distance) {
  const std::size_t offset = offset_ + static_cast<std::size_t>(distance - (distance > 0 ? 1 : 0));
  return offset < classes_.size() ? static_cast<unsigned char>(classes_[offset]) : EOF;
}

std::string CharacterStream::getText(const antlr4::misc::Interval& interval) {
  const auto begin = std::min(static_cast<std::size_t>(interval.a), text_.size());
  return std::string(text_.substr(begin, interval.length()));
}

std::mutex& antlr_mutex() {
  static std::mutex mutex;
  return mutex;
}

std::optional<Diagnostic> stray_bytes_in_tokens(const SourceFile& file,
                                                antlr4::TokenSource& lexer) {
  std::unique_ptr<antlr4::Token> token;
  for (const std::uint32_t offset : file.stray_bytes().offsets) {
    while (!token || token->getStopIndex() < offset) {
      token = lexer.nextToken();
      if (token->getType() == antlr4::Token::EOF) return std::nullopt;
    }
    if (token->getStartIndex() <= offset) return stray_bytes_error(file, offset);
  }
  return std::nullopt;
}

std::string decode_string(std::string_view token) {
  if (is_exact(token)) return read_exactly(token);
  return absl::StrReplaceAll(std::string(token.substr(1, token.size() - 2)),
                             {{R"(\n)", "\n"}, {R"(\")", "\""}});
}

}  // namespace conatus::engine::syntax
