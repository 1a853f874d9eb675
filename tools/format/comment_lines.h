// A /* comment */ of several lines moves as a whole, so that its lines stay lined up.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace conatus::engine::formatting {

// Each is a view of `comment`, without its indentation.
[[nodiscard]] std::vector<std::string_view> unindented_lines(std::string_view comment);

// `comment` is a view of `source`. Gives its text for when it starts at `column` instead.
[[nodiscard]] std::string moved_to(std::size_t column, std::string_view comment,
                                   std::string_view source);

}  // namespace conatus::engine::formatting
