// ANTLR's lexer and parser over one text. Use it only while holding antlr_mutex().
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "grammar/AgentSpeakLexer.h"
#include "runtime/syntax/bounds.h"
#include "runtime/syntax/character_stream.h"
#include "runtime/syntax/syntax_errors.h"
#include "runtime/syntax/tree_builder.h"

namespace conatus::engine::syntax {

using Lexer = grammar::AgentSpeakLexer;

class GrammarReader {
 public:
  GrammarReader(const SourceFile* file, std::string_view text)
      : file_(file), text_(text), characters_(text), lexer_(&characters_) {
    lexer_.removeErrorListeners();
  }

  // The tokens from `offset` to the end of a clause, or of the text. They are of no use if there is
  // then an excess().
  std::vector<Token> scan(std::uint32_t offset, bool one_clause);

  // Parses `tokens` by `rule`, and puts its tree in `result`. Gives the index of the token at which
  // parsing got stuck, if it did.
  template <typename Context>
  std::optional<std::size_t> parse(const std::vector<Token>& tokens, Context* (Parser::*rule)(),
                                   WrittenClause& result, Diagnostics& diagnostics) {
    std::vector<std::unique_ptr<antlr4::Token>> copies;
    copies.reserve(tokens.size());
    for (const Token& token : tokens) {
      copies.push_back(std::make_unique<antlr4::CommonToken>(
          std::pair<antlr4::TokenSource*, antlr4::CharStream*>(&lexer_, &characters_), token.type,
          antlr4::Token::DEFAULT_CHANNEL, token.span.begin, std::size_t{token.span.end} - 1));
    }
    antlr4::ListTokenSource source(std::move(copies));
    antlr4::CommonTokenStream stream(&source);
    Parser parser(&stream);
    parser.removeErrorListeners();
    const auto strategy = std::make_shared<StopAtFirstError>();
    parser.setErrorHandler(strategy);
    using antlr4::atn::PredictionMode;
    for (const PredictionMode mode : {PredictionMode::SLL, PredictionMode::LL}) {
      parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(mode);
      try {
        result = build_tree(*(parser.*rule)(), file_, text_, diagnostics);
        return std::nullopt;
      } catch (const antlr4::ParseCancellationException&) {
        parser.reset();
      }
    }
    return strategy->stuck;
  }

  // The limit at which scanning stopped, if it did.
  [[nodiscard]] const std::optional<LimitError>& excess() const { return excess_; }
  [[nodiscard]] Span last_span() const { return last_span_; }

 private:
  struct StopAtFirstError : antlr4::DefaultErrorStrategy {
    std::size_t stuck = 0;

    void reportError(antlr4::Parser* /*parser*/,
                     const antlr4::RecognitionException& cause) override {
      stop(*cause.getOffendingToken());
    }
    antlr4::Token* recoverInline(antlr4::Parser* parser) override {
      stop(*parser->getCurrentToken());
    }
    void sync(antlr4::Parser* /*parser*/) override {}
    [[noreturn]] void stop(const antlr4::Token& token) {
      stuck = token.getTokenIndex();
      throw antlr4::ParseCancellationException();
    }
  };

  std::optional<Token> next_token();
  void skip_long_list(std::uint32_t begin);
  void add_sub_plans(std::vector<Token>& tokens);

  const SourceFile* file_;
  std::string_view text_;
  CharacterStream characters_;
  Lexer lexer_;
  SizeCheck size_check_;
  std::optional<LimitError> excess_;
  Span last_span_;
};

}  // namespace conatus::engine::syntax
