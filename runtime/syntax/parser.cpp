#include "runtime/syntax/parser.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "runtime/syntax/clause_reader.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/grammar_reader.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/syntax/project.h"
#include "runtime/term/meter.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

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
    diagnostics.push_back(explain_syntax_error(text, tokens, *stuck).diagnostic);
  }
  const auto first = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  if (first == diagnostics.end()) return node;
  problem = first->message;
  return std::nullopt;
}

}  // namespace

void check_syntax(const std::filesystem::path& path, const Encoding& encoding, SourceFiles& files,
                  Diagnostics& diagnostics) {
  const SourceFile* file = read_source(path, encoding, {}, files, diagnostics);
  if (file == nullptr) return;
  if (lower_case(path.extension().string()) == ".mas2j") {
    check_project_syntax(*file, diagnostics);
    return;
  }
  ClauseReader reader(*file, diagnostics);
  std::vector<Span> open;
  while (const std::optional<WrittenClause> clause = reader.next()) {
    if (clause->form == WrittenClause::Form::begin) open.push_back(clause->node.span);
    if (open.size() > meter::limits().nesting) {
      return diagnostics.push_back(
          over_limit(open.back(), "these directives are nested too deeply", &Limits::nesting));
    }
    if (clause->form != WrittenClause::Form::end) continue;
    if (open.empty()) {
      diagnostics.push_back(unmatched_end(clause->node.span));
    } else {
      open.pop_back();
    }
  }
  for (const Span& span : open) diagnostics.push_back(unmatched_begin(span));
}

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

std::optional<Node> parse_plan_string(std::string_view text, std::string& problem) {
  return parse_plan(absl::StrReplaceAll(std::string(text), {{R"(\\)", R"(\)"}, {R"(\')", "'"}}),
                    problem);
}

}  // namespace conatus::engine::syntax
