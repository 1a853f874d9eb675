#pragma once

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <string>

#include "runtime/platform/machine.h"

namespace conatus::engine::cli {

// Quoted if need be, so that it can be pasted into a shell.
[[nodiscard]] inline std::string shell_word(const std::string& text) {
  const auto is_plain = [](char each) {
    return absl::ascii_isalnum(static_cast<unsigned char>(each)) ||
           std::string_view("_-./:=,").find(each) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  if (platform::is_windows) return '"' + absl::StrReplaceAll(text, {{"\"", "\\\""}}) + '"';
  return "'" + absl::StrReplaceAll(text, {{"'", "'\\''"}}) + "'";
}

}  // namespace conatus::engine::cli
