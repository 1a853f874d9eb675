#pragma once

#include <cstddef>
#include <cstring>
#include <string_view>

#include "runtime/term/meter.h"

namespace conatus::engine::core {

// As string_view::find, which may take the product of the two lengths where this takes their sum.
[[nodiscard]] inline std::size_t find_text(std::string_view whole, std::string_view part,
                                           std::size_t from = 0) {
  if (from > whole.size()) return std::string_view::npos;
  if (part.empty()) return from;
  meter::tick(1 + (part.size() / 8));
  // AddressSanitizer checks the whole text at each memmem, however near the match is.
  if (part.size() == 1) return whole.find(part[0], from);
  const auto* found = static_cast<const char*>(
      memmem(whole.data() + from, whole.size() - from, part.data(), part.size()));
  return found != nullptr ? static_cast<std::size_t>(found - whole.data()) : std::string_view::npos;
}

}  // namespace conatus::engine::core
