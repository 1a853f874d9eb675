// Tells what kind of thing has been typed, and whether more lines must follow.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace conatus::engine::repl {

struct Entry {
  enum class Kind : std::uint8_t { nothing, command, query, belief, body, rule, plan, directive };

  Kind kind = Kind::nothing;
  std::string text;  // Without comments, spaces at its ends, or a final dot.
  bool is_complete = true;
};

// It looks only at signs and brackets; the parser has the last word.
[[nodiscard]] Entry classify(std::string_view typed);

[[nodiscard]] std::string trimmed(std::string_view text);

}  // namespace conatus::engine::repl
