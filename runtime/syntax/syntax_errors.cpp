#include "runtime/syntax/syntax_errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <vector>

#include "grammar/AgentSpeakLexer.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

using Lexer = grammar::AgentSpeakLexer;

bool is_one_of(const Token& token, std::initializer_list<std::size_t> types) {
  return std::ranges::find(types, token.type) != types.end();
}

bool opens(const Token& token) {
  return is_one_of(token, {Lexer::LPAREN, Lexer::LBRACKET, Lexer::LBRACE});
}

bool closes(const Token& token) {
  return is_one_of(token, {Lexer::RPAREN, Lexer::RBRACKET, Lexer::RBRACE});
}

bool ends_term(const Token& token) {
  return closes(token) || is_one_of(token, {Lexer::ATOM, Lexer::VARIABLE, Lexer::NUMBER,
                                            Lexer::STRING, Lexer::BEGIN, Lexer::END});
}

bool starts_term(const Token& token) {
  return is_one_of(token, {Lexer::ATOM, Lexer::VARIABLE, Lexer::NUMBER, Lexer::STRING, Lexer::TILDE,
                           Lexer::NOT});
}

Span just_after(Span span) { return {span.file, span.end, span.end}; }

class ErrorAnalysis {
 public:
  ErrorAnalysis(std::string_view text, std::span<const Token> tokens, std::size_t stuck)
      : text_(text), tokens_(tokens), stuck_(std::min(stuck, tokens.size())) {
    for (std::size_t index = 0; index < stuck_; ++index) {
      if (opens(tokens[index])) open_.push_back(index);
      if (closes(tokens[index]) && !open_.empty()) open_.pop_back();
    }
  }

  [[nodiscard]] SyntaxError explain() const {
    if (std::optional<SyntaxError> found = lexical_error()) return *found;
    const std::optional<std::size_t> next = next_clause();
    if (!open_.empty() && (next || bracket_never_closes())) {
      return {unclosed_bracket(), next.value_or(resume())};
    }
    if (next || at_end()) return {missing_dot(next.value_or(stuck_)), next.value_or(stuck_)};
    return {unexpected_token(), resume()};
  }

  [[nodiscard]] bool lacks_semicolon() const {
    if (at_end() || stuck_ == 0 || !ends_term(tokens_[stuck_ - 1]) || !in_body()) return false;
    if (next_clause() || (!open_.empty() && tokens_[open_.back()].type != Lexer::LBRACE))
      return false;
    if (is_one_of(found(), {Lexer::PLUS, Lexer::MINUS})) return starts_line(stuck_);
    const bool joined = tokens_[stuck_ - 1].span.end == found().span.begin;
    return !joined && is_one_of(found(), {Lexer::ATOM, Lexer::VARIABLE, Lexer::BANG, Lexer::BANGS,
                                          Lexer::QUERY, Lexer::IF, Lexer::FOR, Lexer::WHILE});
  }

 private:
  [[nodiscard]] bool at_end() const { return stuck_ == tokens_.size(); }
  [[nodiscard]] const Token& found() const { return tokens_[stuck_]; }
  [[nodiscard]] std::string_view written(const Token& token) const {
    return text_.substr(token.span.begin, token.span.end - token.span.begin);
  }
  [[nodiscard]] bool seen(std::size_t type) const {
    return std::ranges::count(tokens_.first(stuck_), type, &Token::type) > 0;
  }
  [[nodiscard]] bool in_body() const { return seen(Lexer::ARROW); }
  [[nodiscard]] bool is_plan() const {
    return is_one_of(tokens_[0], {Lexer::PLUS, Lexer::MINUS, Lexer::CARET, Lexer::AT});
  }

  [[nodiscard]] std::size_t line_start(std::size_t index) const {
    return text_.substr(0, tokens_[index].span.begin).rfind('\n') + 1;
  }
  [[nodiscard]] std::size_t indent(std::size_t index) const {
    return tokens_[index].span.begin - line_start(index);
  }
  [[nodiscard]] bool starts_line(std::size_t index) const {
    if (index == 0) return false;
    const std::size_t gap = tokens_[index - 1].span.end;
    return text_.substr(0, tokens_[index].span.begin).find('\n', gap) != std::string_view::npos;
  }

  // A line that is indented no more than the clause's first, and starts as clauses do.
  [[nodiscard]] bool starts_clause(std::size_t index) const {
    const Token& token = tokens_[index];
    if (!starts_line(index) || indent(index) > indent(0) || written(token)[0] == '.') return false;
    return is_one_of(token, {Lexer::PLUS, Lexer::MINUS, Lexer::CARET, Lexer::AT, Lexer::BANG,
                             Lexer::ATOM, Lexer::TILDE, Lexer::LBRACE});
  }

  // The start of the stuck line, if a new clause begins there that the parser took for this one.
  [[nodiscard]] std::optional<std::size_t> next_clause() const {
    if (at_end()) return std::nullopt;
    std::size_t first = stuck_;
    while (first > 0 && !starts_line(first)) --first;
    if (!starts_clause(first)) return std::nullopt;
    const Token& before = tokens_[first - 1];
    const bool after_label = tokens_[0].type == Lexer::AT && line_start(first - 1) == line_start(0);
    if (after_label && !in_body()) return std::nullopt;
    if (first == stuck_ && ends_term(before)) return first;
    const bool plan_like =
        is_one_of(found(), {Lexer::ARROW, Lexer::COLON, Lexer::NECK, Lexer::AT}) ||
        (stuck_ == first + 1 && is_one_of(found(), {Lexer::BANG, Lexer::QUERY}));
    if (plan_like && (ends_term(before) || is_one_of(before, {Lexer::SEMICOLON, Lexer::COMMA}))) {
      return first;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t resume() const {
    for (std::size_t index = stuck_ + 1; index < tokens_.size(); ++index) {
      if (tokens_[index - 1].type == Lexer::DOT && starts_clause(index)) return index;
    }
    return tokens_.size();
  }

  [[nodiscard]] std::optional<SyntaxError> lexical_error() const {
    const std::size_t line_end = at_end() ? 0 : text_.find('\n', found().span.begin);
    // A quote that opens by mistake swallows what follows, so the parser gets stuck just after it.
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      const Token& token = tokens_[index];
      if (index > stuck_ && token.span.begin > line_end) break;
      const Span first = {token.span.file, token.span.begin, token.span.begin + 1};
      if (token.type == Lexer::OPEN_STRING) return unclosed_string(index);
      if (token.type == Lexer::OPEN_COMMENT) {
        return SyntaxError{error(token.span, "this comment is never closed", "end it with */"),
                           tokens_.size()};
      }
      const bool runaway =
          written(token)[0] == '\'' && written(token).find('\n') != std::string::npos;
      if (token.type == Lexer::STRAY || runaway)
        return SyntaxError{stray_character(text_, first), resume()};
    }
    return std::nullopt;
  }

  [[nodiscard]] SyntaxError unclosed_string(std::size_t index) const {
    std::size_t next = index + 1;
    while (next < tokens_.size() && (!starts_clause(next) || tokens_[next].type == Lexer::ATOM)) {
      ++next;
    }
    // With several strings on the line, the one that the parser got stuck after lacks its quote.
    if (stuck_ > 0 && stuck_ <= index && tokens_[stuck_ - 1].type == Lexer::STRING) {
      index = stuck_ - 1;
    }
    return {
        error(tokens_[index].span, "this string is not closed", "end it with \" on the same line"),
        next};
  }

  [[nodiscard]] bool bracket_never_closes() const {
    if (at_end() || found().type == Lexer::DOT) return true;
    if (closes(found())) return found().type != tokens_[open_.back()].type + 1;
    const auto rest = tokens_.subspan(stuck_);
    const auto surplus = std::ranges::count_if(rest, closes) - std::ranges::count_if(rest, opens);
    return surplus < std::ssize(open_) && tokens_[open_.back()].type != Lexer::LBRACE &&
           is_one_of(found(),
                     {Lexer::SEMICOLON, Lexer::ARROW, Lexer::COLON, Lexer::NECK, Lexer::LBRACE});
  }

  [[nodiscard]] Diagnostic unclosed_bracket() const {
    const Token& opener = tokens_[open_.back()];
    const char closer = std::string_view(")]}")[(opener.type - Lexer::LPAREN) / 2];
    const bool closed_later = !at_end() && found().type == Lexer::DOT && closer == '}' &&
                              stuck_ + 1 < tokens_.size() && !starts_clause(stuck_ + 1);
    if (closed_later) {
      return error(found().span, "a '.' cannot end a plan inside braces",
                   "separate formulas with ';', and put the '.' after the closing '}'");
    }
    const Token& last = tokens_[next_clause().value_or(stuck_) - 1];
    Diagnostic diagnostic =
        error(opener.span, fmt::format("this '{}' is never closed", written(opener)));
    diagnostic.marks.push_back(
        {just_after(last.span), fmt::format("expected '{}' by here", closer)});
    return diagnostic;
  }

  [[nodiscard]] Diagnostic missing_dot(std::size_t next) const {
    const Token& last = tokens_[next - 1];
    std::string_view what = seen(Lexer::NECK) ? "rule" : "belief";
    if (is_plan()) what = "plan";
    if (tokens_[0].type == Lexer::BANG) what = "goal";
    if (is_one_of(last, {Lexer::SEMICOLON, Lexer::COMMA})) {
      return error(last.span, fmt::format("this {} ends with '{}'", what, written(last)),
                   "end it with '.'");
    }
    if (!ends_term(last)) {
      return error(just_after(last.span), fmt::format("expected more after '{}'", written(last)));
    }
    return error(just_after(last.span), fmt::format("missing '.' at the end of this {}", what));
  }

  [[nodiscard]] std::string_view advice() const {
    const Token& before = tokens_[stuck_ - 1];
    const bool outermost = open_.empty() || tokens_[open_.back()].type == Lexer::LBRACE;
    const bool joined = before.span.end == found().span.begin;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> from_other_languages = {
        {{"=<", "write <= for less than or equal"},
         {"=>", "write >= for greater than or equal"},
         {"&&", "write a single &"},
         {"||", "write a single |"},
         {"->", "a plan's body starts with <-"},
         {"()", "leave out the brackets when there are no arguments"}}};
    for (const auto& [pair, help] : from_other_languages) {
      if (joined && text_.substr(before.span.begin, 2) == pair) return help;
    }
    if (text_.substr(found().span.begin, 2) == "!=") return "write \\== for not equal";
    if (before.type == Lexer::ELSE && found().type == Lexer::IF) return "write elif";
    if (before.type == Lexer::VARIABLE && found().type == Lexer::LPAREN) {
      return "names that start with a capital are variables, which take no arguments";
    }
    if (joined && found().type == Lexer::ATOM && written(found())[0] == '.') {
      return "put a space or a new line after the '.'";
    }
    if (found().type == Lexer::ARROW && !is_plan()) {
      return "a plan starts with a trigger such as +!goal or +belief; a rule uses :-";
    }
    if (found().type == Lexer::NECK && is_plan()) return "a plan's body starts with <-";
    if (found().type == Lexer::ARROW) return "is the '.' missing from the plan before this one?";
    if (found().type == Lexer::COMMA && outermost) {
      return in_body() ? "separate the formulas of a body with ';'" : "join conditions with '&'";
    }
    if (found().type == Lexer::SEMICOLON && !is_plan() && open_.empty()) {
      return "if this belongs to the plan above, that plan's '.' should be a ';'";
    }
    if (is_one_of(found(), {Lexer::IF, Lexer::ELIF, Lexer::ELSE, Lexer::FOR, Lexer::WHILE,
                            Lexer::DIV, Lexer::MOD})) {
      return "this word is reserved, and cannot be used here";
    }
    if (ends_term(before) && starts_term(found())) {
      if (!outermost) return "is a ',' missing?";
      if (in_body()) return "is a ';' missing?";
      return is_plan() || seen(Lexer::NECK) ? "is a '&' or '<-' missing?" : "is a '.' missing?";
    }
    return "";
  }

  [[nodiscard]] Diagnostic unexpected_token() const {
    const std::string_view word = characters(written(found()), 0, 30);
    if (closes(found()) && open_.empty()) {
      return error(found().span, fmt::format("this '{}' closes nothing", word));
    }
    if (stuck_ == 0) {
      return error(found().span,
                   fmt::format("expected a belief, a rule, a goal or a plan, but found '{}'", word),
                   "if this belongs to the plan above, that plan's '.' should be a ';'");
    }
    const Token& before = tokens_[stuck_ - 1];
    return error(
        found().span,
        fmt::format("unexpected '{}' after '{}'", word, characters(written(before), 0, 30)),
        std::string(advice()));
  }

  std::string_view text_;
  std::span<const Token> tokens_;
  std::size_t stuck_;
  std::vector<std::size_t> open_;  // The brackets still open at the stuck token.
};

}  // namespace

SyntaxError explain_syntax_error(std::string_view text, std::span<const Token> tokens,
                                 std::size_t stuck) {
  return ErrorAnalysis(text, tokens, stuck).explain();
}

bool lacks_semicolon(std::string_view text, std::span<const Token> tokens, std::size_t stuck) {
  return ErrorAnalysis(text, tokens, stuck).lacks_semicolon();
}

Diagnostic missing_semicolon(Span before) {
  return warning(just_after(before), "missing ';' between two formulas",
                 "add ';' here; Jason 3.3 requires it");
}

Diagnostic stray_character(std::string_view text, Span span) {
  std::size_t end = span.begin;
  const char32_t character = read_character(text, end).value_or(0xFFFD);
  span.end = static_cast<std::uint32_t>(end);
  const std::string_view shown = text.substr(span.begin, end - span.begin);
  if (character >= 0x2018 && character <= 0x201F) {
    return error(span, fmt::format("{} is a curly quote, as word processors type them", shown),
                 character < 0x201C ? "use the straight quote '" : "use the straight quote \"");
  }
  if (character == '\'' || character == '"') {
    return error(span, "this quote is not closed", fmt::format("end it with {}", shown));
  }
  if (character >= 0x20 && character < 0x7F) {
    const bool comment = character == '%' || character == '#';
    return error(span, fmt::format("unexpected character '{}'", shown),
                 comment ? "comments start with //" : "");
  }
  const bool dash = (character >= 0x2010 && character <= 0x2015) || character == 0x2212;
  return error(span, fmt::format("unexpected character U+{:04X}", static_cast<unsigned>(character)),
               dash ? "this is a typographic dash; use -" : "");
}

}  // namespace conatus::engine::syntax
