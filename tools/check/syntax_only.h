// What `conatus check --syntax-only` does.
#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>

#include "runtime/syntax/decode.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::check {

// Reads, decodes and parses one .asl or project file, only to report its problems.
void check_syntax(const std::filesystem::path& path, const syntax::Encoding& encoding,
                  syntax::SourceFiles& files, syntax::Diagnostics& diagnostics);
// The same for an .asl file that has been read.
void parse_clauses(const syntax::SourceFile& file, syntax::Diagnostics& diagnostics,
                   absl::FunctionRef<void(const syntax::WrittenClause&)> visit);

}  // namespace conatus::engine::check
