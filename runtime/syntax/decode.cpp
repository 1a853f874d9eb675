#include "runtime/syntax/decode.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include "runtime/syntax/bounds.h"
#include "runtime/term/meter.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

constexpr char32_t replacement = 0xFFFD;

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t offset) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[offset]);
    const auto second = static_cast<unsigned char>(bytes[offset + 1]);
    return big_endian ? (first * 256U) + second : (second * 256U) + first;
  };
  std::string text;
  for (std::size_t offset = 0; offset + 1 < bytes.size(); offset += 2) {
    char32_t character = unit(offset);
    if (character / 0x400 == 0x36 && offset + 3 < bytes.size() &&
        unit(offset + 2) / 0x400 == 0x37) {
      offset += 2;
      character = 0x10000 + (character % 0x400 * 0x400) + (unit(offset) % 0x400);
    }
    append_character(text, character / 0x800 == 0x1B ? replacement : character);
  }
  return text;
}

// Valid UTF-8 is kept, so that a file edited in both encodings still reads right.
std::string from_utf8_or_windows(std::string_view bytes, bool& guessed) {
  constexpr std::u32string_view from_0x80 =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  if (std::ranges::all_of(bytes, [](char byte) { return (byte & 0x80) == 0; })) {
    return std::string(bytes);
  }
  std::string text;
  for (std::size_t offset = 0; offset < bytes.size();) {
    const char32_t byte = static_cast<unsigned char>(bytes[offset]);
    const std::optional<char32_t> character = read_character(bytes, offset);
    guessed = guessed || !character;
    append_character(
        text, character.value_or(byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte));
  }
  return text;
}

std::string decode(std::string_view bytes, bool& guessed) {
  if (bytes.size() >= 2) {
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) {
      return from_utf16(bytes, false);
    }
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) {
      return from_utf16(bytes, true);
    }
  }
  return from_utf8_or_windows(bytes, guessed);
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] == '\r' && text[offset + 1] == '\n') continue;
    text[kept++] = text[offset] == '\r' ? '\n' : text[offset];
  }
  text.resize(kept);
}

}  // namespace

const SourceFile& add_source(std::string name, std::filesystem::path path, std::string_view bytes,
                             SourceFiles& files, Diagnostics& diagnostics) {
  bool guessed = false;
  std::string text = decode(bytes, guessed);
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  unify_line_ends(text);
  const SourceFile& file = files.emplace_back(std::move(name), std::move(path), std::move(text));
  if (guessed) {
    const auto first = static_cast<std::uint32_t>(
        std::ranges::find_if(file.text(), [](char byte) { return (byte & 0x80) != 0; }) -
        file.text().begin());
    diagnostics.push_back(warning({&file, first, first + 1},
                                  "this file is not UTF-8, so it was read as Windows-1252",
                                  "save it as UTF-8"));
  }
  return file;
}

const SourceFile* read_source(const std::filesystem::path& path, Span origin, SourceFiles& files,
                              Diagnostics& diagnostics) {
  const auto refuse = [&](std::string_view cause) {
    diagnostics.push_back(error(origin, fmt::format("cannot read {}: {}", path.string(), cause)));
    return nullptr;
  };
  std::error_code problem;
  // A device or a pipe has no size, and may never end.
  if (std::filesystem::is_other(path, problem)) return refuse("it is not a regular file");
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem) return refuse(problem.message());
  if (size > meter::limits().source) {
    diagnostics.push_back(
        over_limit(origin, fmt::format("{} has {} bytes", path.string(), size), &Limits::source));
    return nullptr;
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    return refuse(std::generic_category().message(errno));
  Diagnostics warnings;
  const SourceFile& file = add_source(path.string(), path, bytes, files, warnings);
  if (const std::size_t zero = file.text().find('\0'); zero != std::string_view::npos) {
    const std::uint32_t line = file.position(static_cast<std::uint32_t>(zero)).line;
    files.pop_back();
    return refuse(fmt::format("it is binary, not text (line {} has a zero byte)", line));
  }
  diagnostics.insert(diagnostics.end(), warnings.begin(), warnings.end());
  return &file;
}

}  // namespace conatus::engine::syntax
