// What is known of a TOML text before it is parsed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace conatus::data {

// Some of the items of a long list. toml++ takes twenty times a text's size, so it is given these
// one at a time, and the rest of the text without them.
struct TomlPiece {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t line = 0;
  bool has_tables = false;  // Each with its [[header]]. Otherwise it has values, between commas.
  // That of the table which the tables go before, or of the bracket which the values go after.
  std::size_t owner_line = 0;
};

struct TomlOutline {
  std::vector<TomlPiece> pieces;  // In order.
  std::size_t values = 0;         // Roughly how many there are outside the pieces.
};

// Lines count from 1.
[[nodiscard]] TomlOutline outline_of_toml(std::string_view text);
// toml++ bounds brackets, but recurses once for each dot of a key. Throws Error.
void check_key_depth(const std::string& file, std::string_view text);
[[nodiscard]] bool is_in_toml_comment(std::string_view text, std::size_t offset);

}  // namespace conatus::data
