// Turns ANTLR's parse trees into nodes, and checks what the grammar leaves open.
#pragma once

#include <string_view>

#include "grammar/AgentSpeakParser.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

class TreeBuilder {
 public:
  using Parser = grammar::AgentSpeakParser;

  // `file` is null for text that a running program holds.
  TreeBuilder(const SourceFile* file, std::string_view text, Diagnostics& diagnostics)
      : file_(file), text_(text), diagnostics_(&diagnostics) {}

  Node directive(Parser::DirectiveContext& context);
  Node goal(Parser::GoalContext& context);
  Node belief(Parser::BeliefContext& context);
  Node plan(Parser::PlanContext& context);
  Node plan_text(Parser::PlanTextContext& context, bool as_term);
  Node trigger(Parser::TriggerContext& context);
  Node formula(Parser::FormulaContext& context);

 private:
  Node label(Parser::LabelContext& context, bool as_term);
  Node body(Parser::BodyContext& context);
  Node statement(Parser::StatementContext& context);
  void add_race(Parser::RaceContext& context, Node& body);
  void add_join(Parser::JoinContext& context, Node& body);
  void add_step(Parser::StepContext& context, Node& body);
  void add_formula(std::string prefix, Node formula, Span span, Node& body);

  Node conjunction(Parser::ConjunctionContext& context);
  Node negation(Parser::NegationContext& context);
  Node sum(Parser::SumContext& context);
  Node product(Parser::ProductContext& context);
  Node power(Parser::PowerContext& context);
  Node operand(Parser::OperandContext& context);
  Node literal(Parser::LiteralContext& context);
  Node list(Parser::ListContext& context);
  Node code(Parser::CodeContext& context);
  void add_parts(Parser::ArgumentsContext* arguments, Parser::ListContext* annotations, Node& node);

  template <typename Context>
  Node left_chain(antlr4::ParserRuleContext& context, Node (TreeBuilder::*build)(Context&));
  template <typename Context>
  Node right_chain(antlr4::ParserRuleContext& context, Node (TreeBuilder::*build)(Context&));

  [[nodiscard]] Span span(const antlr4::Token* token) const;
  [[nodiscard]] Span span(const antlr4::ParserRuleContext& context) const;
  [[nodiscard]] std::string_view text(const antlr4::Token* token) const;
  [[nodiscard]] std::string_view text(Span span) const;
  void report(Diagnostic diagnostic) { diagnostics_->push_back(std::move(diagnostic)); }

  const SourceFile* file_;
  std::string_view text_;
  Diagnostics* diagnostics_;
};

}  // namespace conatus::engine::syntax
