// The Language Server Protocol, on standard input and output.
#pragma once

#include <filesystem>
#include <vector>

#include "runtime/syntax/decode.h"

namespace conatus::engine::lsp {

// Gives whether the editor asked for a shutdown before it left.
[[nodiscard]] bool serve(std::vector<std::filesystem::path> plugins, syntax::Encoding encoding);

}  // namespace conatus::engine::lsp
