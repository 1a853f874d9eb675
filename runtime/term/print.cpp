#include "runtime/term/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "runtime/term/arithmetic.h"
#include "runtime/term/meter.h"
#include "runtime/term/term_writer.h"
#include "runtime/term/text.h"

namespace conatus::engine {
namespace {

// Gives up when the first payment falls due.
struct Miser final : meter::Payer {
  void pay(std::int64_t /*steps*/) override {
    throw LimitError("the term is too large to show", meter::limits(), &Limits::steps);
  }
};

}  // namespace

void append_java_number(std::string& text, double number) {
  if (!std::isfinite(number)) {
    if (number < 0) text += '-';
    text += std::isnan(number) ? "NaN" : "Infinity";
    return;
  }
  const bool plain = number == 0 || (std::abs(number) >= 1e-3 && std::abs(number) < 1e7);
  std::array<char, 40> buffer{};
  // Java picks the nearest two digits, which differ from the shortest only for the least numbers.
  if (number != 0 && std::abs(number) < 1e-322) {
    text += fmt::format("{:.1E}", number);
    return;
  }
  const std::string_view shortest(
      buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                   plain ? std::chars_format::fixed : std::chars_format::scientific)
                         .ptr);
  const std::string_view digits = shortest.substr(0, shortest.find('e'));
  text += digits;
  if (digits.find('.') == std::string_view::npos) text += ".0";
  if (!plain)
    text += fmt::format("E{}", std::stoi(std::string(shortest.substr(digits.size() + 1))));
}

void append_number(std::string& text, double number) {
  if (!(std::abs(number) < 0x1p63) || number != whole_part(number)) {
    return append_java_number(text, number);
  }
  const fmt::format_int digits(static_cast<std::int64_t>(number));
  text.append(digits.data(), digits.size());
}

void append_term(std::string& text, const Term& term, Style style) {
  const auto is_word = [](const Term& part) {
    return part.is_number() || (part.is_atom() && part.text().size() <= meter::small_size);
  };
  const auto append_word = [&](const Term& part) {
    part.is_atom() ? void(text += part.text()) : append_number(text, part.number());
  };
  const bool is_flat = term.is_structure() && term.compound().size <= meter::small_size &&
                       std::ranges::all_of(term.compound().parts(), is_word);
  if (style == Style::source || !(is_flat || is_word(term)))
    return TermWriter(text, style).print(term);
  if (is_flat) {
    meter::tick(term.compound().size);
    for (const Term& part : term.compound()) {
      append_word(part);
      text += &part == &term[0] ? '(' : ',';
    }
    text.back() = ')';
  } else {
    append_word(term);
  }
  meter::check_text(text.size());
}

void append_text(std::string& text, const Term& term) {
  if (!term.is_string()) return append_term(text, term);
  meter::check_text(text.size() + term.text().size());
  text += term.text();
}

std::string to_string(const Term& term, Style style) {
  constexpr std::size_t usual_size = 63;
  std::string text;
  if (term.is_compound()) text.reserve(usual_size);
  append_term(text, term, style);
  return text;
}

std::string to_text(const Term& term) {
  std::string text;
  append_text(text, term);
  return text;
}

std::string abridged(const Term& term) {
  constexpr std::size_t longest = 120;
  constexpr std::size_t widest_character = 4;
  std::string text;
  bool is_whole = false;
  try {
    Miser miser;
    const meter::Scope scope(meter::limits(), &miser);
    is_whole = TermWriter(text, Style::bare).print_start(term, widest_character * longest);
  } catch (const LimitError&) {
    is_whole = false;
  }
  if (is_whole && character_count(text) <= longest) return text;
  return std::string(characters(text, 0, longest - 3)) + "...";
}

}  // namespace conatus::engine
