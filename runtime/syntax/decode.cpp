#include "runtime/syntax/decode.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <span>
#include <system_error>
#include <utility>

#include "conatus/value.h"
#include "runtime/syntax/bounds.h"
#include "runtime/syntax/clause_reader.h"
#include "runtime/syntax/rewriting.h"
#include "runtime/term/meter.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

// Stands for stray bytes until the line ends are settled. UTF-8 never has it.
constexpr char stray_marker = '\xFF';
constexpr std::string_view replacement_character = "\uFFFD";

icu::LocalUConverterPointer open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  if (name.empty() || status > U_ZERO_ERROR) {
    throw Error(fmt::format(
        "there is no encoding named {:?}; some are windows-1252, windows-1251, gbk and shift_jis",
        name));
  }
  return converter;
}

std::int32_t icu_length(std::string_view bytes) {
  return static_cast<std::int32_t>(std::min<std::size_t>(bytes.size(), INT32_MAX));
}

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows.
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), icu_length(bytes), &status);
  return status != U_INVALID_CHAR_FOUND;
}

// These would pass for UTF-8, but for the zeros of one and the escapes of the other.
bool may_be_utf16_or_iso2022(std::string_view bytes) {
  return bytes.find('\0') != std::string_view::npos ||
         (bytes.find('\x1B') != std::string_view::npos &&
          std::ranges::all_of(bytes, [](char byte) { return (byte & 0x80) == 0; }));
}

// `replaced` gains the bytes behind each U+FFFD that the text will have, unless it is null.
std::string converted(std::string_view bytes, const std::string& encoding,
                      std::vector<std::string>* replaced = nullptr) {
  const icu::LocalUConverterPointer converter = open_converter(encoding);
  std::string text;
  text.reserve(bytes.size());
  for (const char* next = bytes.begin();;) {
    UErrorCode status = U_ZERO_ERROR;
    const char* const start = next;
    const UChar32 character = ucnv_getNextUChar(converter.getAlias(), &next, bytes.end(), &status);
    const bool is_stray = status == U_INVALID_CHAR_FOUND || status == U_ILLEGAL_CHAR_FOUND ||
                          status == U_TRUNCATED_CHAR_FOUND || status == U_ILLEGAL_ESCAPE_SEQUENCE ||
                          status == U_UNSUPPORTED_ESCAPE_SEQUENCE;
    if (status == U_INDEX_OUTOFBOUNDS_ERROR) return text;
    if (status > U_ZERO_ERROR && !is_stray) return text + stray_marker;
    const bool is_marked = is_stray || U_IS_SURROGATE(static_cast<std::uint32_t>(character));
    if (replaced != nullptr && (is_marked || character == 0xFFFD)) {
      if (!is_marked || !text.ends_with(stray_marker)) replaced->emplace_back();
      replaced->back().append(start, next);
    }
    if (is_marked) {
      text += stray_marker;
    } else {
      append_character(text, static_cast<char32_t>(character));
    }
  }
}

// The reverse of converted(), once the markers are replaced.
std::string encoded(std::string_view text, const std::string& encoding,
                    std::span<const std::string> replaced) {
  const icu::LocalUConverterPointer converter = open_converter(encoding);
  std::string bytes;
  for (const std::string& part : std::vector<std::string>(
           absl::StrSplit(std::string(text), std::string(replacement_character)))) {
    const auto convert = [&](char* target, std::int32_t room) {
      UErrorCode status = U_ZERO_ERROR;
      return ucnv_fromAlgorithmic(converter.getAlias(), UCNV_UTF8, target, room, part.data(),
                                  icu_length(part), &status);
    };
    std::string made(static_cast<std::size_t>(convert(nullptr, 0)), '\0');
    convert(made.data(), icu_length(made));
    bytes += made;
    if (replaced.empty()) continue;
    bytes += replaced.front();
    replaced = replaced.subspan(1);
  }
  return bytes;
}

// Puts one U+FFFD for each run of markers, and gives their offsets.
std::vector<std::uint32_t> replace_markers(std::string& text) {
  std::vector<std::uint32_t> offsets;
  if (text.find(stray_marker) == std::string::npos) return offsets;
  char previous = 0;
  for (const char byte : std::exchange(text, {})) {
    if (byte != stray_marker) {
      text += byte;
    } else if (previous != stray_marker) {
      offsets.push_back(static_cast<std::uint32_t>(text.size()));
      text += replacement_character;
    }
    previous = byte;
  }
  return offsets;
}

constexpr std::string_view encoding_remedy =
    "save the file as UTF-8, or name its encoding with --encoding NAME";

}  // namespace

Encoding::Encoding(std::string name) : name_(std::move(name)) { open_converter(name_); }

Encoding Encoding::with_comments(CommentTest test) const {
  Encoding other = *this;
  other.comment_test_ = test;
  return other;
}

bool Encoding::are_strays_harmless(const SourceFile& file) const {
  if (comment_test_ != nullptr) return comment_test_(file);
  Diagnostics diagnostics;
  const ClauseReader reader(file, diagnostics);
  return diagnostics.empty();
}

SourceFile decode_source(std::string name, std::filesystem::path path, std::string bytes,
                         const Encoding& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), icu_length(bytes), nullptr, &status);
  StrayBytes stray = {.encoding = encoding.name().empty() ? "UTF-8" : encoding.name(),
                      .has_byte_order_mark = marked != nullptr};
  if (marked != nullptr) stray.encoding = marked;
  const bool may_be_utf8 = !may_be_utf16_or_iso2022(bytes);
  const bool is_clean = may_be_utf8 && is_utf8(bytes);
  // What loads with no encoding named must mean the same with one.
  if (may_be_utf8 && !is_clean && marked == nullptr && !encoding.name().empty()) {
    SourceFile as_utf8 = decode_source(name, path, bytes);
    if (encoding.are_strays_harmless(as_utf8)) return as_utf8;
  }
  std::string text = is_clean ? std::move(bytes) : converted(bytes, stray.encoding);
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  stray.offsets = replace_markers(text);
  return {std::move(name), std::move(path), std::move(text), std::move(stray)};
}

std::string_view usual_line_end(std::string_view text) {
  std::ptrdiff_t pairs = 0;
  for (auto at = text.find("\r\n"); at != std::string_view::npos; at = text.find("\r\n", at + 2))
    ++pairs;
  const std::ptrdiff_t feeds = std::ranges::count(text, '\n') - pairs;
  const std::ptrdiff_t returns = std::ranges::count(text, '\r') - pairs;
  if (feeds >= std::max(pairs, returns)) return "\n";
  return pairs >= returns ? "\r\n" : "\r";
}

std::optional<std::string> encoded_like(const SourceFile& file, std::string_view bytes,
                                        std::string_view text) {
  const bool is_clean = !may_be_utf16_or_iso2022(bytes) && is_utf8(bytes);
  const std::string encoding = is_clean ? "UTF-8" : file.stray_bytes().encoding;
  std::vector<std::string> replaced;
  std::string old = converted(bytes, encoding, &replaced);
  replace_markers(old);
  if (encoded(old, encoding, replaced) != bytes) return std::nullopt;
  const std::string mark = old.starts_with("\uFEFF") ? "\uFEFF" : "";
  const std::string line_end(usual_line_end(old));
  return encoded(mark + absl::StrReplaceAll(std::string(text), {{"\n", line_end}}), encoding,
                 replaced);
}

const SourceFile* read_source(const std::filesystem::path& path, const Encoding& encoding,
                              Span origin, SourceFiles& files, Diagnostics& diagnostics,
                              const FileReader& reader) {
  const auto refuse = [&](std::string_view cause, std::string help = "") {
    diagnostics.push_back(error(
        origin, fmt::format("cannot read {}: {}", path.generic_string(), cause), std::move(help)));
    return nullptr;
  };
  std::optional<std::string> bytes;
  try {
    if (reader) bytes = reader(path.lexically_normal());
  } catch (const std::exception& cause) {
    return refuse(cause.what());
  }
  std::error_code problem;
  // A device or a pipe has no size, and may never end.
  if (!bytes && std::filesystem::is_other(path, problem)) return refuse("it is not a regular file");
  const std::uintmax_t size = bytes ? bytes->size() : std::filesystem::file_size(path, problem);
  if (problem) return refuse(problem.message());
  if (size > meter::limits().source) {
    diagnostics.push_back(over_limit(
        origin, fmt::format("{} has {} bytes", path.generic_string(), size), &Limits::source));
    return nullptr;
  }
  if (!bytes) {
    bytes.emplace(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes->data(), std::ssize(*bytes)))
      return refuse(std::generic_category().message(errno));
  }
  SourceFile file = decode_source(path.generic_string(), path, std::move(*bytes), encoding);
  if (const std::size_t zero = file.text().find('\0'); zero != std::string_view::npos) {
    return refuse(fmt::format("it is binary, not text (line {} has a zero byte)",
                              file.position(static_cast<std::uint32_t>(zero)).line),
                  fmt::format("if it is text, {}, such as utf-16le", encoding_remedy));
  }
  return &files.emplace_back(std::move(file));
}

Diagnostic stray_bytes_error(const SourceFile& file, std::uint32_t offset) {
  const StrayBytes& stray = file.stray_bytes();
  return error({&file, offset, offset + static_cast<std::uint32_t>(replacement_character.size())},
               "these bytes are not " + stray.encoding,
               stray.has_byte_order_mark
                   ? "type them again; the file's byte order mark overrides --encoding"
                   : fmt::format("{}, such as windows-1252 or windows-1251", encoding_remedy));
}

}  // namespace conatus::engine::syntax
