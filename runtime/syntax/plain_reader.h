// Reads plain ground terms, the bulk of any large file, far faster than the grammar and with no
// lock. It gives up on anything else, and never reports an error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/syntax/source.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

// A fact and its dot at `offset`, which moves past them on success.
[[nodiscard]] std::optional<Node> read_plain_fact(const SourceFile& file, std::uint32_t& offset);
// The whole of `text`.
[[nodiscard]] std::optional<Node> read_plain_term(std::string_view text);

struct PlainList {
  Node node;
  std::size_t bytes = 0;  // Roughly what it takes.
};

// The list at `offset`, inside `depth` brackets, if it is so long that the grammar should be
// spared.
[[nodiscard]] std::optional<PlainList> read_long_list(const SourceFile* file, std::string_view text,
                                                      std::uint32_t offset, std::size_t depth);

// The value of a number token; one too large for a double is infinite, as in Java.
[[nodiscard]] double number_value(std::string_view token);

[[nodiscard]] bool is_plain_atom(std::string_view text);

// Whether a number, with any signs and brackets, is written as an integer that no double equals.
[[nodiscard]] bool is_rounded_integer(std::string_view written);
// What to say of one.
[[nodiscard]] std::string rounding_problem(std::string_view written);

}  // namespace conatus::engine::syntax
