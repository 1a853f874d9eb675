// Parts of the program that need a heavy shared library, and so are loaded only when used.
#pragma once

#include <string>

namespace conatus::engine::cli {

// Gives the address of `symbol` in lib/conatus/NAME.so, which stays loaded. `option` is the CMake
// option that builds it. Throws Error.
[[nodiscard]] void* load_module(const std::string& name, const char* symbol,
                                const std::string& option);

}  // namespace conatus::engine::cli
