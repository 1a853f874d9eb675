// Decides which separators break, and writes the lines.
#pragma once

#include <span>
#include <string>

#include "tools/format/layout.h"

namespace conatus::engine::formatting {

// There is a separator for each word. The words are views of `source`.
[[nodiscard]] std::string print(std::span<const Word> words, std::span<const Separator> separators,
                                std::string_view source);

}  // namespace conatus::engine::formatting
