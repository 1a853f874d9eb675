#pragma once

#include <string_view>

namespace conatus::platform {

// As string_view::find, which may take the product of the two lengths where this takes their sum.
[[nodiscard]] std::size_t find_bytes(std::string_view whole, std::string_view part,
                                     std::size_t from);

}  // namespace conatus::platform
