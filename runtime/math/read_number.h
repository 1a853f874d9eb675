#pragma once

#include <absl/strings/charconv.h>

#include <charconv>
#include <string_view>

namespace conatus::math {

// As std::from_chars, which libc++ has only for integers.
template <typename Number>
std::from_chars_result read_number(std::string_view text, Number& number) {
  if constexpr (std::is_integral_v<Number>) {
    return std::from_chars(text.data(), text.data() + text.size(), number);
  } else {
    text = text.substr(0, text.find_first_of("xX"));  // Abseil would take 0x10 for 16.
    Number value{};
    const auto [end, problem] = absl::from_chars(text.data(), text.data() + text.size(), value);
    if (problem == std::errc()) number = value;
    return {end, problem};
  }
}

}  // namespace conatus::math
