#pragma once

#include <cstring>
#include <string_view>

namespace conatus::platform {

// As string_view::find, which may take the product of the two lengths where this takes their sum.
[[nodiscard]] inline std::size_t find_bytes(std::string_view whole, std::string_view part,
                                            std::size_t from) {
  const auto* found = static_cast<const char*>(
      memmem(whole.data() + from, whole.size() - from, part.data(), part.size()));
  return found != nullptr ? static_cast<std::size_t>(found - whole.data()) : std::string_view::npos;
}

}  // namespace conatus::platform
