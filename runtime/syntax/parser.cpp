#include "runtime/syntax/parser.h"

#include <algorithm>
#include <variant>

#include "grammar/AgentSpeakLexer.h"
#include "grammar/AgentSpeakParser.h"
#include "runtime/syntax/bounds.h"
#include "runtime/syntax/character_stream.h"
#include "runtime/syntax/clause_reader.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/syntax/project.h"
#include "runtime/syntax/slips.h"
#include "runtime/syntax/tree_builder.h"
#include "runtime/term/meter.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {

using Lexer = grammar::AgentSpeakLexer;
using Parser = grammar::AgentSpeakParser;
using Form = WrittenClause::Form;

namespace {

Gauge::Role role_in_clause(std::size_t type) {
  const auto is_among = [&](std::initializer_list<std::size_t> types) {
    return std::ranges::find(types, type) != types.end();
  };
  if (is_among({Lexer::LPAREN, Lexer::LBRACKET, Lexer::LBRACE})) return Gauge::Role::opens;
  if (is_among({Lexer::RPAREN, Lexer::RBRACKET, Lexer::RBRACE})) return Gauge::Role::closes;
  if (is_among({Lexer::COMMA, Lexer::SEMICOLON, Lexer::DOT, Lexer::COLON, Lexer::UNTIL,
                Lexer::ARROW, Lexer::IF, Lexer::FOR, Lexer::WHILE}))
    return Gauge::Role::separates;
  // A comparison takes no other as its operand, so brackets and these bound the height.
  const bool chains = is_among({Lexer::PLUS, Lexer::MINUS, Lexer::STAR, Lexer::SLASH, Lexer::DIV,
                                Lexer::MOD, Lexer::POWER, Lexer::NOT, Lexer::AMPERSAND, Lexer::BAR,
                                Lexer::ELIF, Lexer::FORK_AND, Lexer::FORK_OR});
  return chains ? Gauge::Role::chains : Gauge::Role::other;
}

}  // namespace

// ANTLR's lexer and parser over one text. Use it only while holding antlr_mutex().
class GrammarReader {
 public:
  GrammarReader(const SourceFile* file, std::string_view text)
      : file_(file), text_(text), characters_(text), lexer_(&characters_) {
    lexer_.removeErrorListeners();
  }

  // The tokens from `offset` to the end of a clause, or of the text. They are of no use if there is
  // then an excess().
  std::vector<Token> scan(std::uint32_t offset, bool one_clause) {
    lexer_.reset();
    characters_.seek(offset);
    gauge_ = {};
    std::vector<Token> tokens;
    int braces = 0;
    while (const std::optional<Token> token = next_token()) {
      tokens.push_back(*token);
      if (token->type == Lexer::OPEN_COMMENT) {
        if (one_clause) tokens.push_back({Lexer::DOT, {file_, end_of_text(), end_of_text()}});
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

  // Parses `tokens` by `rule`, and gives its tree to `build`. Gives the index of the token at which
  // parsing got stuck, if it did.
  template <typename Context, typename Build>
  std::optional<std::size_t> parse(const std::vector<Token>& tokens, Context* (Parser::*rule)(),
                                   Diagnostics& diagnostics, const Build& build) {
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
        TreeBuilder builder(file_, text_, diagnostics);
        build(builder, *(parser.*rule)());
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

  [[nodiscard]] std::uint32_t end_of_text() const {
    return static_cast<std::uint32_t>(text_.size());
  }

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

  std::optional<Token> next_token() {
    const std::unique_ptr<antlr4::Token> token = lexer_.nextToken();
    if (token->getType() == antlr4::Token::EOF) return std::nullopt;
    const Span span = {file_, static_cast<std::uint32_t>(token->getStartIndex()),
                       static_cast<std::uint32_t>(token->getStopIndex() + 1)};
    if (excess_) return std::nullopt;
    last_span_ = span;
    excess_ = gauge_.add(role_in_clause(token->getType()));
    if (excess_) return std::nullopt;
    if (token->getType() == Lexer::LBRACKET) skip_long_list(span.begin);
    return Token{token->getType(), span};
  }

  // ANTLR sees only the brackets of a long plain list, and the tree builder reads what they hold.
  void skip_long_list(std::uint32_t begin) {
    const std::optional<PlainList> list =
        read_long_list(file_, text_, begin, gauge_.open_brackets() - 1);
    if (!list) return;
    gauge_.add_bytes(list->bytes);
    characters_.seek(list->node.span.end - 1);
  }

  // A brace after a plan opens its sub-plans, unless a name follows, which makes it a directive.
  void add_sub_plans(std::vector<Token>& tokens) {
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

  const SourceFile* file_;
  std::string_view text_;
  CharacterStream characters_;
  Lexer lexer_;
  Gauge gauge_;
  std::optional<LimitError> excess_;
  Span last_span_;
};

namespace {

constexpr int most_errors = 20;
// Each costs another parse of the clause.
constexpr std::size_t most_missing_semicolons = 100;

WrittenClause build_clause(TreeBuilder& builder, Parser::ClauseContext& context) {
  if (context.plan() != nullptr) return {Form::plan, builder.plan(*context.plan())};
  if (context.goal() != nullptr) return {Form::goal, builder.goal(*context.goal())};
  if (context.belief() != nullptr) return {Form::belief, builder.belief(*context.belief())};
  Parser::DirectiveContext& directive = *context.directive();
  Form form = directive.BEGIN() != nullptr ? Form::begin : Form::directive;
  if (directive.END() != nullptr) form = Form::end;
  return {form, builder.directive(directive)};
}

// Parses the clause made of `tokens`, and sets `offset` to where the next one starts.
std::optional<WrittenClause> parse_clause(GrammarReader& grammar, std::string_view text,
                                          std::vector<Token> tokens, std::uint32_t& offset,
                                          Diagnostics& diagnostics) {
  offset = tokens.back().span.end;
  const std::size_t most_tokens = tokens.size() + most_missing_semicolons;
  WrittenClause clause;
  const auto build = [&](TreeBuilder& builder, Parser::ClauseContext& context) {
    clause = build_clause(builder, context);
  };
  while (const auto stuck = grammar.parse(tokens, &Parser::clause, diagnostics, build)) {
    if (tokens.size() == most_tokens || !lacks_semicolon(text, tokens, *stuck)) {
      Slip slip = explain_slip(text, tokens, *stuck);
      diagnostics.push_back(std::move(slip.diagnostic));
      if (slip.resume < tokens.size()) offset = tokens[slip.resume].span.begin;
      return std::nullopt;
    }
    const Span before = tokens[*stuck - 1].span;
    diagnostics.push_back(missing_semicolon(before));
    tokens.insert(tokens.begin() + static_cast<std::ptrdiff_t>(*stuck), {Lexer::SEMICOLON, before});
  }
  if (has_errors(diagnostics)) return std::nullopt;
  return clause;
}

template <typename Context, typename Build>
std::optional<Node> parse_fragment(std::string_view text, Context* (Parser::*rule)(),
                                   std::string& problem, const Build& build) {
  const std::scoped_lock lock(antlr_mutex());
  GrammarReader grammar(nullptr, text);
  const std::vector<Token> tokens = grammar.scan(0, false);
  Diagnostics diagnostics;
  Node node;
  if (const std::optional<LimitError>& excess = grammar.excess()) {
    diagnostics.push_back(error({}, excess->what()));
  } else if (tokens.empty()) {
    diagnostics.push_back(error({}, "the text is empty"));
  } else if (const auto stuck = grammar.parse(
                 tokens, rule, diagnostics,
                 [&](TreeBuilder& builder, Context& context) { node = build(builder, context); })) {
    diagnostics.push_back(explain_slip(text, tokens, *stuck).diagnostic);
  }
  const auto first = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  if (first == diagnostics.end()) return node;
  problem = first->message;
  return std::nullopt;
}

}  // namespace

ClauseReader::ClauseReader(const SourceFile& file, Diagnostics& diagnostics)
    : file_(&file), diagnostics_(&diagnostics) {}

ClauseReader::~ClauseReader() {
  const std::scoped_lock lock(antlr_mutex());
  grammar_.reset();
}

std::optional<WrittenClause> ClauseReader::next() {
  while (errors_ < most_errors) {
    if (std::optional<Node> fact = read_plain_fact(*file_, offset_)) {
      return WrittenClause{Form::belief, std::move(*fact)};
    }
    const std::scoped_lock lock(antlr_mutex());
    if (!grammar_) grammar_ = std::make_unique<GrammarReader>(file_, file_->text());
    std::vector<Token> tokens = grammar_->scan(offset_, true);
    if (const std::optional<LimitError>& excess = grammar_->excess()) {
      diagnostics_->push_back(over_limit(grammar_->last_span(), *excess));
      errors_ = most_errors;
      break;
    }
    if (tokens.empty()) break;
    Diagnostics found;
    std::optional<WrittenClause> clause =
        parse_clause(*grammar_, file_->text(), std::move(tokens), offset_, found);
    std::ranges::move(found, std::back_inserter(*diagnostics_));
    if (clause) return clause;
    if (++errors_ == most_errors) {
      diagnostics_->back().notes.emplace_back(
          "too many errors; the rest of this file was not read");
    }
  }
  return std::nullopt;
}

void check_syntax(const std::filesystem::path& path, SourceFiles& files, Diagnostics& diagnostics) {
  const SourceFile* file = read_source(path, {}, files, diagnostics);
  if (file == nullptr) return;
  if (lower_case(path.extension().string()) == ".mas2j") {
    check_project_syntax(*file, diagnostics);
    return;
  }
  ClauseReader reader(*file, diagnostics);
  std::vector<Span> open;
  while (const std::optional<WrittenClause> clause = reader.next()) {
    if (clause->form == Form::begin) open.push_back(clause->node.span);
    if (open.size() > meter::limits().nesting) {
      return diagnostics.push_back(
          over_limit(open.back(), "these directives are nested too deeply", &Limits::nesting));
    }
    if (clause->form != Form::end) continue;
    if (open.empty()) {
      diagnostics.push_back(unmatched_end(clause->node.span));
    } else {
      open.pop_back();
    }
  }
  for (const Span& span : open) diagnostics.push_back(unmatched_begin(span));
}

void check_bounds(std::string_view text) {
  const std::scoped_lock lock(antlr_mutex());
  GrammarReader grammar(nullptr, text);
  grammar.scan(0, false);
  if (const std::optional<LimitError>& excess = grammar.excess()) throw LimitError(*excess);
}

std::optional<Node> parse_term(std::string_view text, std::string& problem) {
  if (std::optional<Node> plain = read_plain_term(text)) return plain;
  return parse_term_by_grammar(text, problem);
}

std::optional<Node> parse_term_by_grammar(std::string_view text, std::string& problem) {
  return parse_fragment(text, &Parser::loneTerm, problem, [](TreeBuilder& builder, auto& context) {
    return builder.formula(*context.formula());
  });
}

std::optional<Node> parse_trigger(std::string_view text, std::string& problem) {
  return parse_fragment(
      text, &Parser::loneTrigger, problem,
      [](TreeBuilder& builder, auto& context) { return builder.trigger(*context.trigger()); });
}

std::optional<Node> parse_plan(std::string_view text, std::string& problem) {
  return parse_fragment(text, &Parser::lonePlan, problem, [](TreeBuilder& builder, auto& context) {
    return builder.plan_text(*context.planText(), false);
  });
}

}  // namespace conatus::engine::syntax
