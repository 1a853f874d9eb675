// Reads the text round a cursor. A clause that is being typed seldom parses, so there is no tree.
#pragma once

#include <cstddef>
#include <string_view>

namespace conatus::engine::lsp {

// Whether it can be part of a name. Dots can, as in math.abs.
[[nodiscard]] bool is_in_name(char byte);
// Where the name that reaches `offset` starts, with its namespace and any "~".
[[nodiscard]] std::size_t name_start(std::string_view text, std::size_t offset);

struct CursorContext {
  bool is_code = true;           // Rather than a comment or a quotation.
  std::size_t clause_start = 0;  // Just after the last full stop.
};

[[nodiscard]] CursorContext cursor_context(std::string_view text, std::size_t offset);

}  // namespace conatus::engine::lsp
