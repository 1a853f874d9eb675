// Decides which joints break, and writes the lines.
#pragma once

#include <span>
#include <string>

#include "tools/format/layout.h"

namespace conatus::engine::formatting {

// There is a joint for each word.
[[nodiscard]] std::string print(std::span<const Word> words, std::span<const Joint> joints);

}  // namespace conatus::engine::formatting
