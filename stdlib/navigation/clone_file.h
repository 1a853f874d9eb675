// A trained clone, as TOML.
#pragma once

#include <string>
#include <string_view>

#include "stdlib/navigation/clone.h"

namespace conatus::navigation {

// Reading it gives back every number exactly.
[[nodiscard]] std::string as_clone_file(const Clone& clone);
// Throws Error, naming the line and the cause.
[[nodiscard]] Clone read_clone_file(const std::string& file, std::string_view text);

}  // namespace conatus::navigation
