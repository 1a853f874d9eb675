#include "runtime/term/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "runtime/term/text.h"

namespace conatus::engine {
namespace {

// A file's line ends are changed as it is read, and the other controls mark it as binary.
bool is_control_byte(char byte) {
  return static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t';
}

bool is_reserved(std::string_view name) {
  constexpr std::array<std::string_view, 9> words = {"if",  "elif", "else", "for",    "while",
                                                     "not", "div",  "mod",  "this_ns"};
  return std::ranges::find(words, name) != words.end();
}

bool starts_name(char32_t character) {
  if (character < 0x80) return character >= 'a' && character <= 'z';
  return is_letter(character) && !is_upper_case(character);
}

bool continues_name(char32_t character) {
  if (character >= 0x80) return is_letter(character);
  return starts_name(character | 0x20U) || character == '_' ||
         (character >= '0' && character <= '9');
}

bool reads_as_atom(std::string_view name) {
  if (name.starts_with('\'')) {
    return name.find('\'', 1) == name.size() - 1 && std::ranges::none_of(name, is_control_byte);
  }
  if (name.empty() || name.ends_with('.') || is_reserved(name)) return false;
  std::size_t offset = 0;
  char32_t before = read_character(name, offset).value_or(0);
  const bool is_action = before == '.' && (name[1] < '0' || name[1] > '9');  // .5 is a number.
  if (!is_action && !starts_name(before)) return false;
  while (offset < name.size()) {
    const char32_t character = read_character(name, offset).value_or(0);
    if (character == '.' ? before == '.' : !continues_name(character)) return false;
    before = character;
  }
  return true;
}

// The lexer takes backslashes in pairs, but \n is a line end even after another backslash.
bool reads_as_string(std::string_view text) {
  std::size_t backslashes = 0;
  for (const char byte : text) {
    if (is_control_byte(byte) || (byte == 'n' && backslashes > 0)) return false;
    if (byte == '"' && backslashes % 2 == 1) return false;
    backslashes = byte == '\\' ? backslashes + 1 : 0;
  }
  return backslashes % 2 == 0;
}

}  // namespace

void spell_atom(std::string& out, std::string_view name) {
  if (!reads_as_atom(name)) return spell_exactly(out, name, '\'');
  out += name;
}

void spell_string(std::string& out, std::string_view text) {
  if (!reads_as_string(text)) return spell_exactly(out, text, '"');
  out += '"';
  for (const char byte : text) {
    if (byte == '"' || byte == '\n') out += '\\';
    out += byte == '\n' ? 'n' : byte;
  }
  out += '"';
}

void spell_exactly(std::string& out, std::string_view text, char quote) {
  out += '#';
  out += quote;
  for (const char byte : text) {
    if (is_control_byte(byte)) {
      out += fmt::format("\\x{:02x}", static_cast<int>(byte));
      continue;
    }
    if (byte == quote || byte == '\\' || byte == '\n') out += '\\';
    out += byte == '\n' ? 'n' : byte;
  }
  out += quote;
}

std::string read_exactly(std::string_view token) {
  std::string text;
  for (std::size_t offset = 2; offset + 1 < token.size(); ++offset) {
    if (token[offset] != '\\') {
      text += token[offset];
    } else if (token[++offset] != 'x') {
      text += token[offset] == 'n' ? '\n' : token[offset];
    } else {
      const std::string_view digits = token.substr(offset + 1, 2);
      text += '\0';
      std::from_chars(digits.data(), digits.data() + digits.size(), text.back(), 16);
      offset += digits.size();
    }
  }
  return text;
}

}  // namespace conatus::engine
