// Writes files so that a failure loses nothing.
#pragma once

#include <filesystem>
#include <string_view>

namespace conatus::data {

// The old file stays until the new one is whole. Throws Error.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace conatus::data
