// Reads plain ground terms, the bulk of any large file, far faster than the grammar and with no
// lock. It gives up on anything else, and never reports an error.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/syntax/source.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

// A fact and its dot at `offset`, which moves past them on success.
[[nodiscard]] std::optional<Node> read_plain_fact(const SourceFile& file, std::uint32_t& offset);
// The whole of `text`.
[[nodiscard]] std::optional<Node> read_plain_term(std::string_view text);

// The value of a number token; one too large for a double is infinite, as in Java.
[[nodiscard]] double number_value(std::string_view token);

[[nodiscard]] bool is_plain_atom(std::string_view text);

}  // namespace conatus::engine::syntax
