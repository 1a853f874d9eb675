// Reads source files in whatever encoding an editor saved them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/source.h"

namespace conatus::engine::syntax {

// Accepts UTF-8 and UTF-16, with or without a byte order mark, and any kind of line end.
// Anything else is read as Windows-1252, with a warning.
const SourceFile& add_source(std::string name, std::filesystem::path path, std::string_view bytes,
                             SourceFiles& files, Diagnostics& diagnostics);

// Gives null, and an error at `origin`, if the file cannot be read, is too large or is not text.
const SourceFile* read_source(const std::filesystem::path& path, Span origin, SourceFiles& files,
                              Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
