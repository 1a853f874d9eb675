// Works out which mistake made a clause fail to parse, and where the user made it.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "runtime/syntax/diagnostic.h"

namespace conatus::engine::syntax {

struct Token {
  std::size_t type = 0;  // The AgentSpeak lexer's.
  Span span;
};

struct SyntaxError {
  Diagnostic diagnostic;
  std::size_t resume = 0;  // The token at which the next clause probably starts.
};

// `tokens` is a clause without its end-of-file token, so `stuck`, the index of the token that the
// parser could not take, may be one past the last.
[[nodiscard]] SyntaxError explain_syntax_error(std::string_view text, std::span<const Token> tokens,
                                               std::size_t stuck);

// Whether the parser got stuck at what looks like the next formula of a body.
[[nodiscard]] bool lacks_semicolon(std::string_view text, std::span<const Token> tokens,
                                   std::size_t stuck);
[[nodiscard]] Diagnostic missing_semicolon(Span before);

// Names a character that no token starts with.
[[nodiscard]] Diagnostic stray_character(std::string_view text, Span span);

}  // namespace conatus::engine::syntax
