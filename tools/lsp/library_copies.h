// A built-in library has no file, so an editor is shown a read-only copy in the user's cache.
#pragma once

#include <filesystem>
#include <string>

#include "runtime/syntax/source.h"

namespace conatus::engine::lsp {

// Gives the path of the copy. Throws Error.
[[nodiscard]] std::filesystem::path copy_to_cache(const syntax::SourceFile& library);
// The name of the library whose copy is at `real_path`. Empty for any other file.
[[nodiscard]] std::string library_copied_to(const std::filesystem::path& real_path);

}  // namespace conatus::engine::lsp
