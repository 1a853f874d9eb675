#include "tools/lsp/json_text.h"

#include <nlohmann/json.hpp>

#include "runtime/term/text.h"

namespace conatus::engine::lsp {
namespace {

// Whether `text` starts with the escape of a surrogate, whose second digit is one of `digits`.
bool starts_with_surrogate(std::string_view text, std::string_view digits) {
  return text.size() >= 6 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         digits.find(text[3]) != std::string_view::npos;
}

// Gives the length of the character or escape that `text` starts with, and whether JSON allows it.
std::pair<std::size_t, bool> next_piece(std::string_view text) {
  constexpr std::string_view low = "cdefCDEF";
  if (starts_with_surrogate(text, "89abAB") && starts_with_surrogate(text.substr(6), low))
    return {12, true};
  if (starts_with_surrogate(text, "89abAB") || starts_with_surrogate(text, low)) return {6, false};
  if (text.starts_with("\\\\")) return {2, true};
  // Some editors write a surrogate as they would write a character in UTF-8.
  const auto follows = [&](std::size_t index, unsigned mask, unsigned bits) {
    return index < text.size() && (static_cast<unsigned char>(text[index]) & mask) == bits;
  };
  if (text[0] == '\xED' && follows(1, 0xE0, 0xA0) && follows(2, 0xC0, 0x80)) return {3, false};
  std::size_t length = 0;
  const bool is_valid = read_character(text, length).has_value();
  return {length, is_valid};
}

}  // namespace

Json from_text(std::string_view text) {
  std::string mended;
  mended.reserve(text.size());
  while (!text.empty()) {
    const auto [length, is_valid] = next_piece(text);
    mended += is_valid ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(length);
  }
  return Json::parse(mended, nullptr, /*allow_exceptions=*/false);
}

std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace conatus::engine::lsp
