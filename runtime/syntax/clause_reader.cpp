#include "runtime/syntax/clause_reader.h"

#include <algorithm>

#include "runtime/syntax/grammar_reader.h"
#include "runtime/syntax/plain_reader.h"

namespace conatus::engine::syntax {
namespace {

constexpr int most_errors = 20;
// Each costs another parse of the clause.
constexpr std::size_t most_missing_semicolons = 100;

// Parses the clause made of `tokens`, and sets `offset` to where the next one starts.
std::optional<WrittenClause> parse_clause(GrammarReader& grammar, std::string_view text,
                                          std::vector<Token> tokens, std::uint32_t& offset,
                                          Diagnostics& diagnostics) {
  offset = tokens.back().span.end;
  const std::size_t most_tokens = tokens.size() + most_missing_semicolons;
  WrittenClause clause;
  while (const auto stuck = grammar.parse(tokens, &Parser::clause, clause, diagnostics)) {
    if (tokens.size() == most_tokens || !lacks_semicolon(text, tokens, *stuck)) {
      SyntaxError found = explain_syntax_error(text, tokens, *stuck);
      diagnostics.push_back(std::move(found.diagnostic));
      if (found.resume < tokens.size()) offset = tokens[found.resume].span.begin;
      return std::nullopt;
    }
    const Span before = tokens[*stuck - 1].span;
    diagnostics.push_back(missing_semicolon(before));
    tokens.insert(tokens.begin() + static_cast<std::ptrdiff_t>(*stuck), {Lexer::SEMICOLON, before});
  }
  if (has_errors(diagnostics)) return std::nullopt;
  return clause;
}

}  // namespace

ClauseReader::ClauseReader(const SourceFile& file, Diagnostics& diagnostics)
    : file_(&file), diagnostics_(&diagnostics) {
  if (file.stray_bytes().offsets.empty()) return;
  const std::scoped_lock lock(antlr_mutex());
  CharacterStream characters(file.text());
  Lexer lexer(&characters);
  lexer.removeErrorListeners();
  if (std::optional<Diagnostic> stray = stray_bytes_in_tokens(file, lexer)) {
    diagnostics.push_back(std::move(*stray));
    errors_ = most_errors;  // Any others would have the same cause.
  }
}

ClauseReader::~ClauseReader() {
  const std::scoped_lock lock(antlr_mutex());
  grammar_.reset();
}

std::optional<WrittenClause> ClauseReader::next() {
  while (errors_ < most_errors) {
    if (std::optional<Node> fact = read_plain_fact(*file_, offset_)) {
      return WrittenClause{ClauseKind::belief, std::move(*fact)};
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

}  // namespace conatus::engine::syntax
