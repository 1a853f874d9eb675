// Parts of the program that need a heavy shared library, and so are loaded only when used.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace conatus::engine {

// lib/conatus/NAME.so, as seen from the command or from the library.
[[nodiscard]] std::optional<std::filesystem::path> find_module(const std::string& name);
// Gives the address of `symbol` in that module, which stays loaded. `option` is the CMake option
// that builds it. Throws Error.
[[nodiscard]] void* load_module(const std::string& name, const char* symbol,
                                const std::string& option);

// A project may name a plugin as another system does: libtavern.so is libtavern.dll on Windows.
[[nodiscard]] std::filesystem::path file_of_plugin(const std::filesystem::path& named);

}  // namespace conatus::engine
