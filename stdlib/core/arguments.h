// Ways to read arguments that count the steps and the memory that it takes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "runtime/native/call.h"
#include "runtime/term/print.h"

namespace conatus::engine::core {

// Counts one pass over the text.
inline std::string_view scanned(std::string_view text) {
  meter::tick(text.size() / 32);
  return text;
}

// A string's own characters, or else the term as it is `written`.
[[nodiscard]] inline std::string_view text_of(const Term& term, std::string& written) {
  if (term.is_string()) return scanned(term.text());
  append_text(written, term);
  return written;
}

[[nodiscard]] inline std::string_view path_of(const Call& call, std::size_t index) {
  constexpr std::size_t longest = 4096;
  const std::string_view path = call.name(index);
  call.require(path.size() <= longest && path.find('\0') == std::string_view::npos, index,
               "a path");
  return path;
}

}  // namespace conatus::engine::core
