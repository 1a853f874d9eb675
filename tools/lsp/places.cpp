#include "tools/lsp/places.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "runtime/platform/machine.h"
#include "runtime/syntax/paths.h"
#include "runtime/term/text.h"

namespace conatus::engine::lsp {
namespace {

// Moves past one character, and gives its length.
std::size_t read_units(std::string_view text, std::size_t& offset, Units units) {
  const std::size_t start = offset;
  const char32_t character = read_character(text, offset).value_or(0);
  if (units == Units::utf8) return offset - start;
  return units == Units::utf16 && character > 0xFFFF ? 2 : 1;
}

Json position_of(const syntax::SourceFile& file, std::size_t offset, Units units) {
  const std::string_view text = file.text();
  offset = std::min(offset, text.size());
  std::size_t column = 0;
  for (std::size_t at = line_start(text, offset); at < offset;)
    column += read_units(text, at, units);
  return {{"line", file.position(static_cast<std::uint32_t>(offset)).line - 1},
          {"character", column}};
}

}  // namespace

std::string uri_of_path(const std::filesystem::path& path) {
  const bool has_drive = path.root_name().string().ends_with(':');
  std::string uri = has_drive ? "file:///" : "file://";
  // The server of \\server\share is the URI's host.
  for (const char character :
       path.generic_string().substr(path.has_root_name() && !has_drive ? 2 : 0)) {
    const auto byte = static_cast<unsigned char>(character);
    if (absl::ascii_isalnum(byte) ||
        std::string_view("/-._~").find(character) != std::string::npos ||
        (character == ':' && has_drive))
      uri += character;
    else
      uri += fmt::format("%{:02X}", byte);
  }
  return uri;
}

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
  if (!uri.starts_with("file:/")) return std::nullopt;
  uri.remove_prefix(std::string_view("file:").size());
  if (uri.starts_with("//")) {
    const std::string_view host = uri.substr(2, uri.find('/', 2) - 2);
    if (host.empty() || host == "localhost") {
      uri.remove_prefix(2 + host.size());
    } else if (!platform::is_windows) {
      return std::nullopt;
    }
  }
  std::string path;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        uri.size() >= 3 && uri[0] == '%' &&
        std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    path += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  if (path.empty() || path.find('\0') != std::string::npos) return std::nullopt;
  return syntax::path_in_url(path);
}

Json range_of(const syntax::Span& span, Units units) {
  return {{"start", position_of(*span.file, span.begin, units)},
          {"end", position_of(*span.file, std::max(span.begin, span.end), units)}};
}

std::uint32_t offset_of(std::string_view text, const Json& position, Units units) {
  const auto character = position.at("character").get<std::size_t>();
  std::size_t offset = 0;
  for (auto lines = position.at("line").get<std::size_t>(); lines > 0; --lines) {
    offset = text.find('\n', offset) + 1;
    if (offset == 0) return static_cast<std::uint32_t>(text.size());
  }
  for (std::size_t column = 0; column < character && offset < text.size() && text[offset] != '\n';)
    column += read_units(text, offset, units);
  return static_cast<std::uint32_t>(offset);
}

}  // namespace conatus::engine::lsp
