// Regular expressions, as Java's String methods use them. These throw TermError on a bad pattern.
#pragma once

#include <string>
#include <string_view>

namespace conatus::engine::core {

// $1 in the replacement is a group, and a backslash takes the next character as it is.
[[nodiscard]] std::string replace_all(std::string_view text, std::string_view pattern,
                                      std::string_view replacement);
[[nodiscard]] bool matches_whole(std::string_view text, std::string_view pattern);

}  // namespace conatus::engine::core
