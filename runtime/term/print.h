// Terms as text, as Jason writes them.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/term/term.h"

namespace conatus::engine {

enum class Style : std::uint8_t {
  term,    // Code is in braces.
  bare,    // The outermost braces are left out.
  source,  // Bare, and what is written parses back to the same term.
};

void append_number(std::string& text, double number);
// As Java writes a double: 2.0, 1.0E7.
void append_java_number(std::string& text, double number);
void append_term(std::string& text, const Term& term, Style style = Style::term);
// A string without its quotes, and any other term as usual.
void append_text(std::string& text, const Term& term);

[[nodiscard]] std::string to_string(const Term& term, Style style = Style::term);
[[nodiscard]] std::string to_text(const Term& term);
// Short enough for a message.
[[nodiscard]] std::string abridged(const Term& term);

}  // namespace conatus::engine
