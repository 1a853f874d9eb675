#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/platform/bytes.h"
#include "runtime/term/meter.h"

namespace conatus::engine::core {

// As string_view::find, in linear time, and counting its steps.
[[nodiscard]] inline std::size_t find_text(std::string_view whole, std::string_view part,
                                           std::size_t from = 0) {
  if (from > whole.size()) return std::string_view::npos;
  if (part.empty()) return from;
  meter::tick(1 + (part.size() / 8));
  // AddressSanitizer checks the whole text at each find_bytes, however near the match is.
  return part.size() == 1 ? whole.find(part[0], from) : platform::find_bytes(whole, part, from);
}

}  // namespace conatus::engine::core
