// UTF-8 text, counted in characters.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace conatus::engine {

[[nodiscard]] std::size_t character_count(std::string_view text);
// Where character `index` starts, or the text's size if there is no such character.
[[nodiscard]] std::size_t byte_offset(std::string_view text, std::size_t index);
// Characters [begin, end), clipped to the text.
[[nodiscard]] std::string_view characters(std::string_view text, std::size_t begin,
                                          std::size_t end);

// Reads one character and moves past it. On invalid bytes, gives nothing and skips one byte.
std::optional<char32_t> read_character(std::string_view text, std::size_t& offset);
void append_character(std::string& text, char32_t character);

[[nodiscard]] bool is_letter(char32_t character);
[[nodiscard]] bool is_upper_case(char32_t character);
[[nodiscard]] std::string upper_case(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);

}  // namespace conatus::engine
