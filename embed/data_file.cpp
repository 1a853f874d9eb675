#include "embed/data_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "conatus/value.h"
#include "runtime/syntax/decode.h"
#include "runtime/term/text.h"
#include "stdlib/data/toml_text.h"

namespace conatus::engine {
namespace {

std::optional<std::uint32_t> first_stray_outside_comments(const syntax::SourceFile& file) {
  const std::string_view text = file.text();
  const bool is_toml = lower_case(file.name()).ends_with(".toml");
  std::size_t comment_end = 0;
  for (const std::uint32_t offset : file.stray_bytes().offsets) {
    if (offset < comment_end) continue;
    const std::size_t line_start = text.rfind('\n', offset) + 1;
    // A spreadsheet may put a remark in quotes.
    const bool is_comment =
        is_toml ? data::is_in_toml_comment(text.substr(comment_end), offset - comment_end)
                : text[text.find_first_not_of(" \t\"", line_start)] == '#';
    if (!is_comment) return offset;
    comment_end = std::min(text.find('\n', offset), text.size());
  }
  return std::nullopt;
}

}  // namespace

std::string text_of_data(syntax::SourceFile file) {
  const std::optional<std::uint32_t> offset = first_stray_outside_comments(file);
  if (!offset) return std::move(file).take_text();
  const syntax::Diagnostic error = syntax::stray_bytes_error(file, *offset);
  const syntax::Position place = file.position(*offset);
  throw Error(fmt::format("{}:{}:{}: {}; {}", file.name(), place.line, place.column, error.message,
                          error.help.front()));
}

syntax::Encoding for_data(const syntax::Encoding& encoding) {
  return encoding.with_comments(
      [](const syntax::SourceFile& file) { return !first_stray_outside_comments(file); });
}

}  // namespace conatus::engine
