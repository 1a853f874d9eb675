#include "runtime/syntax/grammar_reader.h"

#include <algorithm>

#include "runtime/syntax/plain_reader.h"
#include "runtime/syntax/rewriting.h"

namespace conatus::engine::syntax {
namespace {

SizeCheck::Role role_in_clause(std::size_t type) {
  const auto is_among = [&](std::initializer_list<std::size_t> types) {
    return std::ranges::find(types, type) != types.end();
  };
  if (is_among({Lexer::LPAREN, Lexer::LBRACKET, Lexer::LBRACE})) return SizeCheck::Role::opens;
  if (is_among({Lexer::RPAREN, Lexer::RBRACKET, Lexer::RBRACE})) return SizeCheck::Role::closes;
  if (is_among({Lexer::COMMA, Lexer::SEMICOLON, Lexer::DOT, Lexer::COLON, Lexer::UNTIL,
                Lexer::ARROW, Lexer::IF, Lexer::FOR, Lexer::WHILE}))
    return SizeCheck::Role::separates;
  // A comparison takes no other as its operand, so brackets and these bound the height.
  const bool chains = is_among({Lexer::PLUS, Lexer::MINUS, Lexer::STAR, Lexer::SLASH, Lexer::DIV,
                                Lexer::MOD, Lexer::POWER, Lexer::NOT, Lexer::AMPERSAND, Lexer::BAR,
                                Lexer::ELIF, Lexer::FORK_AND, Lexer::FORK_OR});
  return chains ? SizeCheck::Role::chains : SizeCheck::Role::other;
}

}  // namespace

std::vector<Span> tokens_of(const SourceFile& file) {
  const std::scoped_lock lock(antlr_mutex());
  CharacterStream characters(file.text());
  Lexer lexer(&characters);
  lexer.removeErrorListeners();
  std::vector<Span> tokens;
  for (auto token = lexer.nextToken(); token->getType() != antlr4::Token::EOF;
       token = lexer.nextToken()) {
    tokens.push_back({&file, static_cast<std::uint32_t>(token->getStartIndex()),
                      static_cast<std::uint32_t>(token->getStopIndex() + 1)});
  }
  return tokens;
}

std::vector<Token> GrammarReader::scan(std::uint32_t offset, bool one_clause) {
  lexer_.reset();
  characters_.seek(offset);
  size_check_ = {};
  std::vector<Token> tokens;
  int braces = 0;
  while (const std::optional<Token> token = next_token()) {
    tokens.push_back(*token);
    if (token->type == Lexer::OPEN_COMMENT) {
      const auto end = static_cast<std::uint32_t>(text_.size());
      if (one_clause) tokens.push_back({Lexer::DOT, {file_, end, end}});
      break;
    }
    if (!one_clause) continue;
    braces += token->type == Lexer::LBRACE ? 1 : 0;
    braces -= token->type == Lexer::RBRACE ? 1 : 0;
    if (braces > 0) continue;
    if (token->type == Lexer::RBRACE && tokens[0].type == Lexer::LBRACE) break;
    if (token->type != Lexer::DOT) continue;
    if (tokens[0].type != Lexer::ATOM) add_sub_plans(tokens);
    break;
  }
  return tokens;
}

std::optional<Token> GrammarReader::next_token() {
  const std::unique_ptr<antlr4::Token> token = lexer_.nextToken();
  if (token->getType() == antlr4::Token::EOF) return std::nullopt;
  const Span span = {file_, static_cast<std::uint32_t>(token->getStartIndex()),
                     static_cast<std::uint32_t>(token->getStopIndex() + 1)};
  if (excess_) return std::nullopt;
  last_span_ = span;
  excess_ = size_check_.add(role_in_clause(token->getType()));
  if (excess_) return std::nullopt;
  if (token->getType() == Lexer::LBRACKET) skip_long_list(span.begin);
  return Token{token->getType(), span};
}

// ANTLR sees only the brackets of a long plain list, and the tree builder reads what they hold.
void GrammarReader::skip_long_list(std::uint32_t begin) {
  const std::optional<PlainList> list =
      read_long_list(file_, text_, begin, size_check_.open_brackets() - 1);
  if (!list) return;
  size_check_.add_bytes(list->bytes);
  characters_.seek(list->node.span.end - 1);
}

// A brace after a plan opens its sub-plans, unless a name follows, which makes it a directive.
void GrammarReader::add_sub_plans(std::vector<Token>& tokens) {
  const std::optional<Token> brace = next_token();
  if (!brace || brace->type != Lexer::LBRACE) return;
  std::optional<Token> token = next_token();
  if (!token || token->type == Lexer::ATOM || token->type == Lexer::BEGIN ||
      token->type == Lexer::END) {
    return;
  }
  tokens.push_back(*brace);
  for (int braces = 1; token; token = next_token()) {
    tokens.push_back(*token);
    braces += token->type == Lexer::LBRACE ? 1 : 0;
    if (token->type == Lexer::RBRACE && --braces == 0) return;
  }
}

}  // namespace conatus::engine::syntax
