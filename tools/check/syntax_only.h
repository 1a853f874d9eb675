// What `conatus check --syntax-only` does.
#pragma once

#include <filesystem>

#include "runtime/syntax/decode.h"

namespace conatus::engine::check {

// Reads, decodes and parses one .asl or project file, only to report its problems.
void check_syntax(const std::filesystem::path& path, const syntax::Encoding& encoding,
                  syntax::SourceFiles& files, syntax::Diagnostics& diagnostics);

}  // namespace conatus::engine::check
