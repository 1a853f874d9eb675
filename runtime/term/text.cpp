#include "runtime/term/text.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <new>

namespace conatus::engine {
namespace {

bool continues(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (; text.size() >= sizeof(bits); text.remove_prefix(sizeof(bits))) {
    std::uint64_t block = 0;
    std::memcpy(&block, text.data(), sizeof(block));
    bits |= block;
  }
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return (bits & 0x8080'8080'8080'8080U) == 0;
}

char change_ascii(char byte, char first) {
  return static_cast<unsigned char>(byte - first) < 26 ? static_cast<char>(byte ^ 0x20) : byte;
}

using CaseMapping = void (*)(const char* locale, std::uint32_t options, icu::StringPiece,
                             icu::ByteSink&, icu::Edits*, UErrorCode&);

std::string change_case(std::string_view text, char first, CaseMapping change) {
  std::string result;
  if (is_ascii(text)) {
    result = text;
    for (char& byte : result) byte = change_ascii(byte, first);
    return result;
  }
  icu::StringByteSink<std::string> sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  change("", 0, text, sink, nullptr, status);
  if (U_FAILURE(status) != 0) throw std::bad_alloc();
  return result;
}

}  // namespace

std::size_t character_count(std::string_view text) {
  if (is_ascii(text)) return text.size();
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues));
}

std::size_t byte_offset(std::string_view text, std::size_t index) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (!continues(text[offset]) && index-- == 0) return offset;
  }
  return text.size();
}

std::string_view characters(std::string_view text, std::size_t begin, std::size_t end) {
  const std::string_view rest = text.substr(byte_offset(text, begin));
  return rest.substr(0, byte_offset(rest, end > begin ? end - begin : 0));
}

std::optional<char32_t> read_character(std::string_view text, std::size_t& offset) {
  const auto lead = static_cast<unsigned char>(text[offset++]);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
  const std::size_t more = 1U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (offset + more > text.size()) return std::nullopt;
  char32_t character = lead & (0x3FU >> more);
  for (const char byte : text.substr(offset, more)) {
    if (!continues(byte)) return std::nullopt;
    character = character << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 4> least = {0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character < 0xE000;
  if (character < least.at(more) || character > 0x10FFFF || surrogate) return std::nullopt;
  offset += more;
  return character;
}

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  unsigned more = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  text += static_cast<char>(0xFF80U >> more | character >> (6 * more));
  while (more-- > 0) text += static_cast<char>(0x80U | (character >> (6 * more) & 0x3FU));
}

bool is_letter(char32_t character) {
  const bool combining_accent = character >= 0x300 && character < 0x370;
  const auto code = static_cast<UChar32>(character);
  return combining_accent || u_isUAlphabetic(code) != 0 || (code > 0x7F && u_isdigit(code) != 0);
}

bool is_upper_case(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  return u_isUUppercase(code) != 0 || u_istitle(code) != 0;
}

std::string upper_case(std::string_view text) {
  return change_case(text, 'a', icu::CaseMap::utf8ToUpper);
}

std::string lower_case(std::string_view text) {
  return change_case(text, 'A', icu::CaseMap::utf8ToLower);
}

}  // namespace conatus::engine
