#include "runtime/syntax/tree_builder.h"

#include <fmt/format.h>

#include <ranges>

#include "runtime/syntax/character_stream.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/syntax/syntax_errors.h"
#include "runtime/term/spelling.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

const antlr4::Token* token_of(antlr4::tree::ParseTree* tree) {
  auto* terminal = dynamic_cast<antlr4::tree::TerminalNode*>(tree);
  return terminal != nullptr ? terminal->getSymbol() : nullptr;
}

antlr4::ParserRuleContext& part_of(antlr4::ParserRuleContext& context, std::size_t index) {
  return static_cast<antlr4::ParserRuleContext&>(*context.children[index]);
}

Span covering(Span first, Span last) { return {first.file, first.begin, last.end}; }

Node binary(std::string_view name, Node left, Node right) {
  const Span span = covering(left.span, right.span);
  return make_node(Kind::operation, span, name, std::move(left), std::move(right));
}

Node atom(std::string_view name, Span span) { return make_node(Kind::literal, span, name); }

Node step(std::string_view prefix, Node formula, Span span) {
  return make_node(Kind::step, span, prefix, std::move(formula));
}

bool is_sign(const Node& node, std::size_t operands) {
  return node.kind == Kind::operation && node.children.size() == operands &&
         (node.text == "+" || node.text == "-");
}

bool is_test(const Node& node) {
  constexpr std::string_view tests = " < <= > >= == \\== = =.. & | not ";
  return node.kind == Kind::operation &&
         tests.find(" " + node.text + " ") != std::string_view::npos;
}

// `+{plan}`, `+>{plan}` and `-{plan}` are short for actions on the plan library.
Node plan_change(std::string_view prefix, Node plan, Span span) {
  plan.stood_alone = true;
  if (prefix == "-") return make_node(Kind::literal, span, ".remove_plan", std::move(plan));
  return make_node(Kind::literal, span, ".add_plan", std::move(plan), atom("self", span),
                   atom(prefix == "+>" ? "end" : "begin", span));
}

class TreeBuilder {
 public:
  TreeBuilder(const SourceFile* file, std::string_view text, Diagnostics& diagnostics)
      : file_(file), text_(text), diagnostics_(&diagnostics) {}

  WrittenClause clause(antlr4::ParserRuleContext& context) {
    switch (context.getRuleIndex()) {
      case Parser::RuleDirective:
        return directive(static_cast<Parser::DirectiveContext&>(context));
      case Parser::RuleBelief:
        return belief(static_cast<Parser::BeliefContext&>(context));
      case Parser::RuleGoal:
        return {ClauseKind::goal, goal(static_cast<Parser::GoalContext&>(context))};
      case Parser::RulePlan:
        return {ClauseKind::plan, plan(static_cast<Parser::PlanContext&>(context))};
      case Parser::RulePlanText:
        return {.node = plan_text(static_cast<Parser::PlanTextContext&>(context), false)};
      case Parser::RuleTrigger:
        return {.node = trigger(static_cast<Parser::TriggerContext&>(context))};
      default:
        return {.node = expression(context)};
    }
  }

 private:
  void report(Diagnostic diagnostic) { diagnostics_->push_back(std::move(diagnostic)); }

  [[nodiscard]] Span span(const antlr4::Token* token) const {
    return {file_, static_cast<std::uint32_t>(token->getStartIndex()),
            static_cast<std::uint32_t>(token->getStopIndex() + 1)};
  }

  [[nodiscard]] Span span(const antlr4::ParserRuleContext& context) const {
    const Span first = span(context.start);
    if (context.stop == nullptr) return {file_, first.begin, first.begin};
    return {file_, first.begin, std::max(first.begin, span(context.stop).end)};
  }

  [[nodiscard]] std::string_view text(const antlr4::Token* token) const {
    return text(span(token));
  }

  [[nodiscard]] std::string_view text(Span span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }

  WrittenClause directive(Parser::DirectiveContext& context) {
    if (context.END() != nullptr) return {ClauseKind::end, atom("end", span(context))};
    Node node = atom(text(context.ATOM()->getSymbol()), span(context));
    add_parts(context.arguments(), context.list(), node);
    return {context.BEGIN() != nullptr ? ClauseKind::begin : ClauseKind::directive,
            std::move(node)};
  }

  Node goal(Parser::GoalContext& context) {
    Node node = literal(*context.literal());
    if (node.kind == Kind::variable) {
      report(error(node.span, "a variable cannot be an initial goal",
                   "names that start with a capital are variables; start it in lower case"));
    }
    return node;
  }

  WrittenClause belief(Parser::BeliefContext& context) {
    Node head = literal(*context.literal());
    if (head.kind == Kind::variable) {
      report(error(head.span, "a variable cannot be a belief",
                   "names that start with a capital are variables; start it in lower case"));
    } else if (head.text.starts_with('.')) {
      report(warning(head.span,
                     fmt::format("{} stands outside any plan, so it never runs", head.text),
                     "if it belongs to the plan above, end the line before it with ';', not '.'"));
    }
    if (context.formula() == nullptr) return {ClauseKind::belief, std::move(head)};
    return {ClauseKind::rule, make_node(Kind::rule, span(context), "", std::move(head),
                                        expression(*context.formula()))};
  }

  Node plan(Parser::PlanContext& context) {
    Node node = plan_text(*context.planText(), false);
    for (Parser::PlanContext* inner : context.plan()) node.children.push_back(plan(*inner));
    return node;
  }

  Node plan_text(Parser::PlanTextContext& context, bool as_term) {
    Node node = make_node(Kind::plan, span(context), "");
    auto& parts = node.children;
    parts.resize(plan_parts);
    if (context.label() != nullptr) parts[plan_label] = label(*context.label(), as_term);
    parts[plan_trigger] = trigger(*context.trigger());
    if (context.context != nullptr) parts[plan_context] = expression(*context.context);
    if (context.condition != nullptr) parts[plan_goal_condition] = expression(*context.condition);
    parts[plan_body] =
        context.body() != nullptr ? body(*context.body()) : make_node(Kind::body, node.span, "");
    // A leading `true` only says that nothing comes first.
    auto& steps = parts[plan_body].children;
    if (!steps.empty() && steps[0].text.empty() && steps[0].children[0].text == "true") {
      steps.erase(steps.begin());
    }
    return node;
  }

  Node label(Parser::LabelContext& context, bool as_term) {
    Node node = atom(context.name != nullptr ? text(context.name) : "", span(context));
    add_parts(context.arguments(), context.list(), node);
    if (context.space != nullptr)
      node.qualifier.push_back(atom(text(context.space), span(context.space)));
    const bool capital = context.name != nullptr && context.name->getType() == Parser::VARIABLE;
    if (capital && as_term && node.children.empty()) {
      node.kind = Kind::variable;
    } else if (capital) {
      const std::size_t first = byte_offset(node.text, 1);
      report(warning(span(context.name),
                     "Jason 3.3 does not accept a label that starts with a capital",
                     fmt::format("write @{}{}", lower_case(node.text.substr(0, first)),
                                 node.text.substr(first))));
    }
    if (context.arguments() != nullptr) {
      const std::string_view written = text(span(*context.arguments()));
      report(warning(span(*context.arguments()), "Jason 3.3 does not accept arguments on a label",
                     fmt::format("write them as annotations: @{}[{}]", node.text,
                                 written.substr(1, written.size() - 2))));
    }
    return node;
  }

  Node trigger(Parser::TriggerContext& context) {
    std::string name(text(context.sign));
    if (context.type != nullptr) name += text(context.type);
    if (name == "^") name = "^!";
    return make_node(Kind::trigger, span(context), name, literal(*context.literal()));
  }

  Node body(Parser::BodyContext& context) {
    Node node = make_node(Kind::body, span(context), "");
    for (Parser::SegmentContext* segment : context.segment()) {
      for (Parser::StatementContext* each : segment->statement()) {
        node.children.push_back(statement(*each));
      }
      if (segment->race() != nullptr) add_steps(*segment->race(), node);
    }
    return node;
  }

  Node statement(Parser::StatementContext& context) {
    std::string_view name = ".if_then_else";
    if (context.FOR() != nullptr) name = ".foreach";
    if (context.WHILE() != nullptr) name = ".loop";
    Node otherwise = context.block() != nullptr ? body(*context.block()->body()) : Node{};
    const std::vector<Parser::BranchContext*> branches = context.branch();
    for (Parser::BranchContext* branch : std::views::reverse(branches)) {
      const Span whole = covering(span(*branch->formula()), span(context));
      Node condition = expression(*branch->formula());
      Node call = make_node(Kind::literal, whole, name, std::move(condition),
                            body(*branch->block()->body()));
      if (otherwise.kind != Kind::absent) call.children.push_back(std::move(otherwise));
      otherwise = make_node(Kind::body, whole, "", step("", std::move(call), whole));
    }
    return std::move(otherwise.children[0]);
  }

  // For a race, a join or a step.
  void add_steps(antlr4::ParserRuleContext& context, Node& body) {
    if (context.getRuleIndex() == Parser::RuleStep)
      return add_step(static_cast<Parser::StepContext&>(context), body);
    if (context.children.size() == 1) return add_steps(part_of(context, 0), body);
    const std::string_view mode = context.getRuleIndex() == Parser::RuleRace ? "or" : "and";
    Node fork = make_node(Kind::literal, span(context), ".fork", atom(mode, span(context)));
    for (std::size_t index = 0; index < context.children.size(); index += 2) {
      antlr4::ParserRuleContext& branch = part_of(context, index);
      add_steps(branch, fork.children.emplace_back(make_node(Kind::body, span(branch), "")));
    }
    body.children.push_back(step("", std::move(fork), span(context)));
  }

  void add_step(Parser::StepContext& context, Node& body) {
    if (context.body() != nullptr) {
      std::ranges::move(this->body(*context.body()).children, std::back_inserter(body.children));
      return;
    }
    std::string prefix = context.PLUS() != nullptr ? "+" : "";
    if (context.marker != nullptr) prefix += text(context.marker);
    add_formula(
        std::move(prefix),
        context.literal() != nullptr ? literal(*context.literal()) : expression(*context.formula()),
        span(context), body);
  }

  void add_formula(std::string prefix, Node formula, Span span, Node& body) {
    // Without its semicolon, `a; +b` reads as a sum.
    if (is_sign(formula, 2) && formula.children[1].kind == Kind::literal) {
      const Span first = covering(span, formula.children[0].span);
      const Span second = formula.children[1].span;
      report(missing_semicolon(first));
      add_formula(std::move(prefix), std::move(formula.children[0]), first, body);
      add_formula(formula.text, std::move(formula.children[1]), second, body);
      return;
    }
    const auto takes_sign = [&](std::string_view sign) {
      return prefix.empty() || prefix == "-" || (prefix == "+" && sign == "+");
    };
    while (is_sign(formula, 1) && takes_sign(formula.text)) {
      prefix += formula.text;
      formula = Node(std::move(formula.children[0]));
    }
    const bool changes_beliefs = prefix.starts_with('+') || prefix.starts_with('-');
    bool valid = formula.kind == Kind::literal || formula.kind == Kind::variable;
    if (changes_beliefs && formula.kind == Kind::plan && prefix != "-+") {
      formula = plan_change(prefix, std::move(formula), span);
      prefix.clear();
      valid = true;
    } else if (changes_beliefs && formula.kind == Kind::rule) {
      valid = true;
    } else if (is_test(formula)) {
      valid = prefix.empty() || prefix == "?";
    } else if (prefix.empty() && formula.kind == Kind::body) {
      std::ranges::move(formula.children, std::back_inserter(body.children));
      return;
    } else if (valid && !prefix.empty() && prefix != "?" && formula.text.starts_with('.')) {
      report(error(
          span, fmt::format("'{}' cannot go before the internal action {}", prefix, formula.text),
          fmt::format("remove the '{}'", prefix)));
    }
    if (!valid) {
      report(error(span, "expected an action, a goal, a belief change or a comparison here"));
    }
    body.children.push_back(step(prefix, std::move(formula), span));
  }

  // For any rule from `formula` down to `operand`.
  Node expression(antlr4::ParserRuleContext& outer) {
    // Most levels of precedence have no operator, and must take no stack.
    antlr4::ParserRuleContext* inner = &outer;
    while (inner->children.size() == 1 && inner->getRuleIndex() != Parser::RuleOperand)
      inner = &part_of(*inner, 0);
    antlr4::ParserRuleContext& context = *inner;
    const std::size_t rule = context.getRuleIndex();
    if (rule == Parser::RuleNegation)
      return negation(static_cast<Parser::NegationContext&>(context));
    if (rule == Parser::RuleOperand) return operand(static_cast<Parser::OperandContext&>(context));
    return chain(context, rule == Parser::RuleSum || rule == Parser::RuleProduct);
  }

  Node chain(antlr4::ParserRuleContext& context, bool groups_left) {
    const std::size_t last = context.children.size() - 1;
    const auto nth = [&](std::size_t count) { return groups_left ? count : last - count; };
    Node node = expression(part_of(context, nth(0)));
    for (std::size_t count = 1; count < last; count += 2) {
      Node other = expression(part_of(context, nth(count + 1)));
      if (!groups_left) std::swap(node, other);
      node =
          binary(text(token_of(context.children[nth(count)])), std::move(node), std::move(other));
    }
    return node;
  }

  Node negation(Parser::NegationContext& context) {
    Node node = expression(*context.sum(0));
    if (context.relation() != nullptr) {
      node = binary(text(context.relation()->start), std::move(node), expression(*context.sum(1)));
    }
    for (std::size_t count = context.NOT().size(); count > 0; --count) {
      node = make_node(Kind::operation, span(context), "not", std::move(node));
    }
    return node;
  }

  Node operand(Parser::OperandContext& context) {
    Node node;
    if (context.literal() != nullptr) {
      node = literal(*context.literal());
    } else if (context.NUMBER() != nullptr) {
      node = make_node(Kind::number, span(context.stop), "");
      node.number = number_value(text(context.stop));
    } else if (context.STRING() != nullptr) {
      node = make_node(Kind::string, span(context.stop), decode_string(text(context.stop)));
    } else if (context.list() != nullptr) {
      node = list(*context.list());
    } else if (context.code() != nullptr) {
      node = code(*context.code());
    } else {
      node = expression(*context.formula());
    }
    for (antlr4::tree::ParseTree* child : std::views::reverse(context.children)) {
      const antlr4::Token* sign = token_of(child);
      if (sign == nullptr || (text(sign) != "+" && text(sign) != "-")) continue;
      const Span whole = covering(span(sign), span(context));
      if (node.kind == Kind::number) {
        if (text(sign) == "-") node.number = -node.number;
        node.span = whole;
      } else {
        node = make_node(Kind::operation, whole, text(sign), std::move(node));
      }
    }
    return node;
  }

  Node literal(Parser::LiteralContext& context) {
    const auto named = [&](const antlr4::Token* token, Span whole) {
      return make_node(token->getType() == Parser::VARIABLE ? Kind::variable : Kind::literal, whole,
                       text(token));
    };
    Node node = named(context.name, span(context));
    node.negated = context.TILDE() != nullptr;
    if (context.space != nullptr) {
      node.qualifier.push_back(named(context.space, span(context.space)));
    } else if (context.SCOPE() != nullptr) {
      node.qualifier.push_back(atom("this_ns", node.span));
    }
    add_parts(context.arguments(), context.list(), node);
    if (is_dotted(node.text) && !is_exact(node.text) &&
        (node.negated || !node.annotations.empty())) {
      report(
          error(node.span, fmt::format("the internal action {} cannot {}", node.text,
                                       node.negated ? "be negated with '~'" : "have annotations")));
    }
    return node;
  }

  void add_parts(Parser::ArgumentsContext* arguments, Parser::ListContext* annotations,
                 Node& node) {
    if (arguments != nullptr) {
      for (Parser::FormulaContext* each : arguments->formula())
        node.children.push_back(expression(*each));
    }
    if (annotations != nullptr) node.annotations.push_back(list(*annotations));
  }

  Node list(Parser::ListContext& context) {
    Node node = make_node(Kind::list, span(context), "");
    if (context.children.size() == 2) {  // The scanner may have skipped what is between them.
      if (auto skipped = read_long_list(file_, text_, node.span.begin, 0))
        return std::move(skipped->node);
    }
    for (Parser::SumContext* item : context.sum()) node.children.push_back(expression(*item));
    if (context.tail != nullptr) {
      node.has_tail = true;
      const Node& tail = node.children.emplace_back(operand(*context.tail));
      if (tail.kind != Kind::variable && tail.kind != Kind::list) {
        report(error(tail.span, "what follows '|' in a list must be a variable or a list"));
      }
    }
    return node;
  }

  Node code(Parser::CodeContext& context) {
    if (Parser::PlanTextContext* written = context.planText()) {
      if (written->children.size() > 1) return plan_text(*written, true);
      Node event = trigger(*written->trigger());
      if (event.text.size() > 1) return event;
      event.kind = Kind::step;  // As in Jason, {+b} is a body, which also serves as a trigger.
      return make_node(Kind::body, span(context), "", std::move(event));
    }
    Node steps = body(*context.body());
    if (context.formula() == nullptr) return steps;
    if (steps.children.size() != 1 || !steps.children[0].text.empty()) {
      report(error(steps.span, "the head of a rule must be one literal"));
      return steps;
    }
    return make_node(Kind::rule, span(context), "", std::move(steps.children[0].children[0]),
                     expression(*context.formula()));
  }

  const SourceFile* file_;
  std::string_view text_;
  Diagnostics* diagnostics_;
};

}  // namespace

WrittenClause build_tree(antlr4::ParserRuleContext& start, const SourceFile* file,
                         std::string_view text, Diagnostics& diagnostics) {
  return TreeBuilder(file, text, diagnostics).clause(part_of(start, 0));
}

}  // namespace conatus::engine::syntax
