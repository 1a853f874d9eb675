#pragma once

#include <string>
#include <string_view>

namespace conatus::engine::core {

// ICU reads Java's regular expressions, but takes \w and its like for all of Unicode, where Java
// means ASCII, and gives a meaning to some punctuation that Java takes as it is.
[[nodiscard]] std::string icu_pattern_for(std::string_view java);

}  // namespace conatus::engine::core
