// The protocol names a file by a URI, and a place by its line and code unit, both from 0.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/syntax/source.h"
#include "tools/lsp/json_text.h"

namespace conatus::engine::lsp {

// What the columns of a position count.
enum class Units : std::uint8_t { utf8, utf16, utf32 };

[[nodiscard]] std::string uri_of_path(const std::filesystem::path& path);
// Nothing unless it names a file on this machine.
[[nodiscard]] std::optional<std::filesystem::path> path_of_uri(std::string_view uri);

// `span` has a file.
[[nodiscard]] Json range_of(const syntax::Span& span, Units units);
// A position past the end of its line, or of the text, means that end.
[[nodiscard]] std::uint32_t offset_of(std::string_view text, const Json& position, Units units);

[[nodiscard]] inline std::string_view text_of(const syntax::Span& span) {
  return span.file->text().substr(span.begin, span.end - span.begin);
}

// Where the line that holds `offset` starts.
[[nodiscard]] inline std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

}  // namespace conatus::engine::lsp
