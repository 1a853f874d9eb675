// Keeps users' text as text in SVG and HTML.
#pragma once

#include <string>
#include <string_view>

namespace conatus::data {

[[nodiscard]] inline std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char each : text) {
    if (std::string_view("&<>\"'").find(each) != std::string_view::npos) {
      escaped += "&#" + std::to_string(each) + ";";
    } else {
      escaped += each >= 0 && each < ' ' ? ' ' : each;  // XML has no way to write most controls.
    }
  }
  return escaped;
}

}  // namespace conatus::data
