// Parses single terms, triggers and plans. Safe to call from any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

// Text that a running program holds. The nodes have no file; on an error, `problem` says why.
[[nodiscard]] std::optional<Node> parse_term(std::string_view text, std::string& problem);
// The same without the short cut for plain terms, which is tested against this.
[[nodiscard]] std::optional<Node> parse_term_by_grammar(std::string_view text,
                                                        std::string& problem);
[[nodiscard]] std::optional<Node> parse_trigger(std::string_view text, std::string& problem);
// The final dot is optional.
[[nodiscard]] std::optional<Node> parse_plan(std::string_view text, std::string& problem);
// The same for a string that a program gives as a plan. As in Jason, its escapes are undone first,
// since a string in a source keeps its backslashes.
[[nodiscard]] std::optional<Node> parse_plan_string(std::string_view text, std::string& problem);
// The first whole number of `term`, as `text` has it, that no double equals. Empty if there is
// none.
[[nodiscard]] std::string_view first_rounded_integer(const Node& term, std::string_view text);
// Throws LimitError if that is why the parsers refuse the text.
void check_bounds(std::string_view text);

}  // namespace conatus::engine::syntax
