#include "runtime/platform/bytes.h"

#include <cstring>

namespace conatus::platform {

std::size_t find_bytes(std::string_view whole, std::string_view part, std::size_t from) {
  const auto* found = static_cast<const char*>(
      memmem(whole.data() + from, whole.size() - from, part.data(), part.size()));
  return found != nullptr ? static_cast<std::size_t>(found - whole.data()) : std::string_view::npos;
}

}  // namespace conatus::platform
