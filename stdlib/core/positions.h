// Lengths of lists and strings, and positions in them.
//
// A list is linked and a string is UTF-8, so each of these needs a walk. An agent therefore keeps
// an index of the last few long ones, which makes a loop over .length or .nth linear.
#pragma once

#include <cstddef>

#include "runtime/native/call.h"

namespace conatus::engine::core {

[[nodiscard]] std::size_t list_length(const Call& call, const Term& list);
// The list from that item on. It is no pair if there is no such item.
[[nodiscard]] const Term& list_from(const Call& call, const Term& list, std::size_t index);

// In characters.
[[nodiscard]] std::size_t string_length(const Call& call, const Term& string);
// As characters() does for plain text.
[[nodiscard]] std::string_view string_part(const Call& call, const Term& string, std::size_t begin,
                                           std::size_t end);

}  // namespace conatus::engine::core
