// The text of a file that is no program, such as a world or a table.
#pragma once

#include <string>

#include "runtime/syntax/decode.h"

namespace conatus::engine {

// Throws Error if the file has stray bytes outside its comments. Those are TOML's in a .toml file,
// and otherwise the lines that start with #.
[[nodiscard]] std::string text_of_data(syntax::SourceFile file);
// The same encoding, for files with those comments.
[[nodiscard]] syntax::Encoding for_data(const syntax::Encoding& encoding);

}  // namespace conatus::engine
