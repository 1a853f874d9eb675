#include "tools/lsp/words.h"

#include <absl/strings/ascii.h>

namespace conatus::engine::lsp {
namespace {

// The offset of the last byte of the comment or quotation that starts at `start`; `start` itself if
// none does; or npos if it never ends.
std::size_t end_of_prose(std::string_view text, std::size_t start) {
  const std::string_view rest = text.substr(start);
  if (rest.starts_with("//")) return text.find('\n', start);
  if (rest.starts_with("/*")) {
    const std::size_t close = text.find("*/", start + 2);
    return close == std::string_view::npos ? close : close + 1;
  }
  if (rest[0] != '"' && rest[0] != '\'') return start;
  for (std::size_t at = start + 1; at < text.size(); ++at) {
    if (text[at] == rest[0] || text[at] == '\n') return at;
    if (text[at] == '\\' && rest[0] == '"') ++at;
  }
  return std::string_view::npos;
}

}  // namespace

bool is_in_name(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return absl::ascii_isalnum(code) || byte == '_' || byte == '.' || code >= 0x80;
}

std::size_t name_start(std::string_view text, std::size_t offset) {
  std::string_view before = text.substr(0, offset);
  while (!before.empty()) {
    if (before.ends_with("::")) {
      before.remove_suffix(2);
    } else if (is_in_name(before.back()) || before.back() == '~') {
      before.remove_suffix(1);
    } else {
      break;
    }
  }
  return before.size();
}

CursorContext cursor_context(std::string_view text, std::size_t offset) {
  text = text.substr(0, offset);
  CursorContext found;
  for (std::size_t at = 0; at < text.size(); ++at) {
    at = end_of_prose(text, at);
    if (at == std::string_view::npos) return {.is_code = false};
    const bool is_full_stop = text[at] == '.' && at + 1 < text.size() &&
                              !is_in_name(text[at + 1]) && !text.substr(0, at).ends_with("=.");
    if (is_full_stop) found.clause_start = at + 1;
  }
  return found;
}

}  // namespace conatus::engine::lsp
