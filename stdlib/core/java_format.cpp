#include "stdlib/core/java_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "runtime/term/meter.h"
#include "runtime/term/print.h"
#include "runtime/term/text.h"

namespace conatus::engine::core {
namespace {

constexpr int widest = 100'000;

struct Specifier {
  std::optional<int> position;
  std::string_view flags;
  int width = 0;
  std::optional<int> precision;
  char conversion = 0;

  [[nodiscard]] bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
};

std::optional<int> take_number(std::string_view& text) {
  int number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (end == text.data() || text[0] == '-') return std::nullopt;
  if (problem != std::errc() || number > widest)
    throw TermError("a width in the format is too large");
  text.remove_prefix(static_cast<std::size_t>(end - text.begin()));
  return number;
}

// `text` starts just after a %.
Specifier take_specifier(std::string_view& text) {
  Specifier specifier;
  std::string_view rest = text;
  specifier.position = take_number(rest);
  if (specifier.position && rest.starts_with('$')) {
    text = rest.substr(1);
  } else {
    specifier.position.reset();
  }
  specifier.flags = text.substr(0, text.find_first_not_of("-+ 0,(#<"));
  text.remove_prefix(specifier.flags.size());
  specifier.width = take_number(text).value_or(0);
  if (text.starts_with('.')) specifier.precision = take_number(text = text.substr(1));
  if (text.empty()) throw TermError("the format ends in the middle of a % conversion");
  if (static_cast<unsigned char>(text[0]) > '~')
    throw TermError(fmt::format("%{} is not a conversion", characters(text, 0, 1)));
  specifier.conversion = text[0];
  text.remove_prefix(1);
  return specifier;
}

// Java rounds the shortest decimal form half up, so 0.125 gives 0.13 where printf gives 0.12.
struct Decimal {
  std::string digits;
  int point = 0;  // How many digits come before the decimal point; may be negative.

  explicit Decimal(double magnitude) {
    std::array<char, 40> buffer{};
    const std::string text(buffer.data(),
                           std::to_chars(buffer.data(), buffer.data() + buffer.size(), magnitude,
                                         std::chars_format::scientific)
                               .ptr);
    digits = text.substr(0, text.find('e'));
    point = std::stoi(text.substr(digits.size() + 1)) + 1;
    std::erase(digits, '.');
  }

  void round(int kept) {
    const bool up = digit(kept) >= '5';
    digits.resize(static_cast<std::size_t>(std::max(kept, 0)), '0');
    if (!up) return;
    while (!digits.empty() && digits.back() == '9') digits.pop_back();
    if (digits.empty()) {
      digits = "1";
      ++point;
    } else {
      ++digits.back();
    }
  }

  [[nodiscard]] char digit(int index) const {
    return index >= 0 && index < std::ssize(digits) ? digits[static_cast<std::size_t>(index)] : '0';
  }
  [[nodiscard]] std::string fraction(int from, int count) const {
    std::string text = count > 0 ? "." : "";
    for (int index = 0; index < count; ++index) text += digit(from + index);
    return text;
  }
};

std::string fixed(Decimal decimal, int precision, bool grouped) {
  decimal.round(decimal.point + precision);
  std::string text = decimal.point > 0 ? "" : "0";
  for (int index = 0; index < decimal.point; ++index) {
    if (grouped && index > 0 && (decimal.point - index) % 3 == 0) text += ',';
    text += decimal.digit(index);
  }
  return text + decimal.fraction(decimal.point, precision);
}

std::string scientific(Decimal decimal, int precision) {
  decimal.round(precision + 1);
  return fmt::format("{}{}e{:+03}", decimal.digit(0), decimal.fraction(1, precision),
                     decimal.point - 1);
}

std::string magnitude_text(double magnitude, const Specifier& specifier) {
  if (!std::isfinite(magnitude)) return std::isnan(magnitude) ? "NaN" : "Infinity";
  const int precision = specifier.precision.value_or(6);
  Decimal decimal(magnitude);
  if (specifier.conversion == 'f') return fixed(decimal, precision, specifier.has(','));
  if ((specifier.conversion | ' ') == 'e') return scientific(decimal, precision);
  const int significant = std::max(precision, 1);
  decimal.round(significant);
  if (decimal.point < -3 || decimal.point > significant)
    return scientific(decimal, significant - 1);
  return fixed(decimal, significant - decimal.point, specifier.has(','));
}

std::string number_text(double number, const Specifier& specifier) {
  std::string sign = specifier.has(' ') ? " " : "";
  if (specifier.has('+')) sign = "+";
  std::string digits = magnitude_text(std::abs(number), specifier);
  if (specifier.has('#') && specifier.precision == 0 && std::isfinite(number))
    digits.insert(std::min(digits.find('e'), digits.size()), ".");
  if (std::signbit(number) && !std::isnan(number)) {
    sign = specifier.has('(') ? "(" : "-";
    if (specifier.has('(')) digits += ')';
  }
  const std::ptrdiff_t zeros = specifier.has('0') && std::isfinite(number)
                                   ? specifier.width - std::ssize(sign) - std::ssize(digits)
                                   : 0;
  return sign + std::string(static_cast<std::size_t>(std::max<std::ptrdiff_t>(zeros, 0)), '0') +
         digits;
}

std::string convert(const Term& argument, const Specifier& specifier) {
  const char conversion = static_cast<char>(specifier.conversion | ' ');
  std::string text;
  if (conversion == 's' || conversion == 'b') {
    argument.is_number() ? append_java_number(text, argument.number())
                         : append_text(text, argument);
    meter::tick(text.size() / 64);
    if (conversion == 'b') text = argument.is("false") ? "false" : "true";
    if (specifier.precision)
      text = characters(text, 0, static_cast<std::size_t>(*specifier.precision));
  } else if (argument.is_number() &&
             (specifier.conversion == 'f' || conversion == 'e' || conversion == 'g')) {
    text = number_text(argument.number(), specifier);
  } else {
    throw TermError(
        fmt::format("%{} cannot format {}{}", specifier.conversion, abridged(argument),
                    conversion == 'd' ? "; every number is a double, so use %.0f" : ""));
  }
  return conversion == specifier.conversion ? text : upper_case(text);
}

}  // namespace

std::string java_format(std::string_view format, std::span<const Term> arguments) {
  std::string result;
  std::size_t next = 0;
  std::size_t index = SIZE_MAX;  // Of the last argument used, which %<s uses again.
  meter::tick(format.size() / 8);
  for (std::size_t mark = format.find('%'); mark != std::string_view::npos;
       mark = format.find('%')) {
    result += format.substr(0, mark);
    format.remove_prefix(mark + 1);
    const Specifier specifier = take_specifier(format);
    std::string text = specifier.conversion == 'n' ? "\n" : "%";
    if (specifier.conversion != 'n' && specifier.conversion != '%') {
      if (!specifier.has('<'))
        index = specifier.position ? static_cast<std::size_t>(*specifier.position) - 1 : next++;
      if (index >= arguments.size())
        throw TermError("the format needs more arguments than it was given");
      text = convert(arguments[index], specifier);
    }
    const std::size_t size = character_count(text);
    const std::string padding(std::max(size, static_cast<std::size_t>(specifier.width)) - size,
                              ' ');
    meter::tick(1 + ((text.size() + padding.size()) / 8));
    meter::check_text(result.size() + text.size() + padding.size());
    result += specifier.has('-') ? text + padding : padding + text;
  }
  return result.append(format);
}

}  // namespace conatus::engine::core
