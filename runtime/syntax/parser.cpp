#include "runtime/syntax/parser.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "runtime/syntax/grammar_reader.h"
#include "runtime/syntax/plain_reader.h"

namespace conatus::engine::syntax {
namespace {

template <typename Context>
std::optional<Node> parse_fragment(std::string_view text, Context* (Parser::*rule)(),
                                   std::string& problem) {
  const std::scoped_lock lock(antlr_mutex());
  GrammarReader grammar(nullptr, text);
  const std::vector<Token> tokens = grammar.scan(0, false);
  Diagnostics diagnostics;
  WrittenClause parsed;
  if (const std::optional<LimitError>& excess = grammar.excess()) {
    diagnostics.push_back(error({}, excess->what()));
  } else if (tokens.empty()) {
    diagnostics.push_back(error({}, "the text is empty"));
  } else if (const auto stuck = grammar.parse(tokens, rule, parsed, diagnostics)) {
    diagnostics.push_back(explain_syntax_error(text, tokens, *stuck).diagnostic);
  }
  const auto first = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  if (first == diagnostics.end()) return std::move(parsed.node);
  problem = first->message;
  return std::nullopt;
}

}  // namespace

std::string_view first_rounded_integer(const Node& term, std::string_view text) {
  if (term.kind == Kind::number) {
    const std::string_view written = text.substr(term.span.begin, term.span.end - term.span.begin);
    return is_rounded_integer(written) ? written : "";
  }
  for (const std::vector<Node>* parts : {&term.children, &term.annotations}) {
    for (const Node& part : *parts) {
      if (const std::string_view found = first_rounded_integer(part, text); !found.empty())
        return found;
    }
  }
  return "";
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
  return parse_fragment(text, &Parser::loneTerm, problem);
}

std::optional<Node> parse_trigger(std::string_view text, std::string& problem) {
  return parse_fragment(text, &Parser::loneTrigger, problem);
}

std::optional<Node> parse_plan(std::string_view text, std::string& problem) {
  return parse_fragment(text, &Parser::lonePlan, problem);
}

std::optional<Node> parse_plan_string(std::string_view text, std::string& problem) {
  return parse_plan(absl::StrReplaceAll(std::string(text), {{R"(\\)", R"(\)"}, {R"(\')", "'"}}),
                    problem);
}

}  // namespace conatus::engine::syntax
