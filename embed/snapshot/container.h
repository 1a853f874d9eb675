// A snapshot's file: a line with the version, a Zstandard frame, and the CRC-32 of both.
#pragma once

#include <string>
#include <string_view>

namespace conatus::engine::snapshot {

inline constexpr unsigned format_version = 1;

[[nodiscard]] std::string pack(std::string_view content);
// Throws Error, or LimitError if the content is larger than the limit on memory.
[[nodiscard]] std::string unpack(std::string_view file);
[[nodiscard]] bool may_begin_snapshot(std::string_view bytes);

}  // namespace conatus::engine::snapshot
