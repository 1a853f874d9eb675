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

}  // namespace

Span TreeBuilder::span(const antlr4::Token* token) const {
  return {file_, static_cast<std::uint32_t>(token->getStartIndex()),
          static_cast<std::uint32_t>(token->getStopIndex() + 1)};
}

Span TreeBuilder::span(const antlr4::ParserRuleContext& context) const {
  const Span first = span(context.start);
  if (context.stop == nullptr) return {file_, first.begin, first.begin};
  return {file_, first.begin, std::max(first.begin, span(context.stop).end)};
}

std::string_view TreeBuilder::text(const antlr4::Token* token) const { return text(span(token)); }

std::string_view TreeBuilder::text(Span span) const {
  return text_.substr(span.begin, span.end - span.begin);
}

Node TreeBuilder::directive(Parser::DirectiveContext& context) {
  if (context.END() != nullptr) return atom("end", span(context));
  Node node = atom(text(context.ATOM()->getSymbol()), span(context));
  add_parts(context.arguments(), context.list(), node);
  return node;
}

Node TreeBuilder::goal(Parser::GoalContext& context) {
  Node node = literal(*context.literal());
  if (node.kind == Kind::variable) {
    report(error(node.span, "a variable cannot be an initial goal",
                 "names that start with a capital are variables; start it in lower case"));
  }
  return node;
}

Node TreeBuilder::belief(Parser::BeliefContext& context) {
  Node head = literal(*context.literal());
  if (head.kind == Kind::variable) {
    report(error(head.span, "a variable cannot be a belief",
                 "names that start with a capital are variables; start it in lower case"));
  } else if (head.text.starts_with('.')) {
    report(warning(head.span,
                   fmt::format("{} stands outside any plan, so it never runs", head.text),
                   "if it belongs to the plan above, end the line before it with ';', not '.'"));
  }
  if (context.formula() == nullptr) return head;
  return make_node(Kind::rule, span(context), "", std::move(head), formula(*context.formula()));
}

Node TreeBuilder::plan(Parser::PlanContext& context) {
  Node node = plan_text(*context.planText(), false);
  for (Parser::PlanContext* inner : context.plan()) node.children.push_back(plan(*inner));
  return node;
}

Node TreeBuilder::plan_text(Parser::PlanTextContext& context, bool as_term) {
  Node node = make_node(Kind::plan, span(context), "");
  auto& parts = node.children;
  parts.resize(plan_parts);
  if (context.label() != nullptr) parts[plan_label] = label(*context.label(), as_term);
  parts[plan_trigger] = trigger(*context.trigger());
  if (context.context != nullptr) parts[plan_context] = formula(*context.context);
  if (context.condition != nullptr) parts[plan_goal_condition] = formula(*context.condition);
  parts[plan_body] =
      context.body() != nullptr ? body(*context.body()) : make_node(Kind::body, node.span, "");
  // A leading `true` only says that nothing comes first.
  auto& steps = parts[plan_body].children;
  if (!steps.empty() && steps[0].text.empty() && steps[0].children[0].text == "true") {
    steps.erase(steps.begin());
  }
  return node;
}

Node TreeBuilder::label(Parser::LabelContext& context, bool as_term) {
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

Node TreeBuilder::trigger(Parser::TriggerContext& context) {
  std::string name(text(context.sign));
  if (context.type != nullptr) name += text(context.type);
  if (name == "^") name = "^!";
  return make_node(Kind::trigger, span(context), name, literal(*context.literal()));
}

Node TreeBuilder::body(Parser::BodyContext& context) {
  Node node = make_node(Kind::body, span(context), "");
  for (Parser::SegmentContext* segment : context.segment()) {
    for (Parser::StatementContext* each : segment->statement()) {
      node.children.push_back(statement(*each));
    }
    if (segment->race() != nullptr) add_race(*segment->race(), node);
  }
  return node;
}

Node TreeBuilder::statement(Parser::StatementContext& context) {
  std::string_view name = ".if_then_else";
  if (context.FOR() != nullptr) name = ".foreach";
  if (context.WHILE() != nullptr) name = ".loop";
  Node otherwise = context.block() != nullptr ? body(*context.block()->body()) : Node{};
  const std::vector<Parser::BranchContext*> branches = context.branch();
  for (Parser::BranchContext* branch : std::views::reverse(branches)) {
    const Span whole = covering(span(*branch->formula()), span(context));
    Node call = make_node(Kind::literal, whole, name, formula(*branch->formula()),
                          body(*branch->block()->body()));
    if (otherwise.kind != Kind::absent) call.children.push_back(std::move(otherwise));
    otherwise = make_node(Kind::body, whole, "", step("", std::move(call), whole));
  }
  return std::move(otherwise.children[0]);
}

void TreeBuilder::add_race(Parser::RaceContext& context, Node& body) {
  if (context.children.size() == 1) return add_join(*context.join(0), body);
  Node fork = make_node(Kind::literal, span(context), ".fork", atom("or", span(context)));
  for (Parser::JoinContext* branch : context.join()) {
    add_join(*branch, fork.children.emplace_back(make_node(Kind::body, span(*branch), "")));
  }
  body.children.push_back(step("", std::move(fork), span(context)));
}

void TreeBuilder::add_join(Parser::JoinContext& context, Node& body) {
  if (context.children.size() == 1) return add_step(*context.step(0), body);
  Node fork = make_node(Kind::literal, span(context), ".fork", atom("and", span(context)));
  for (Parser::StepContext* branch : context.step()) {
    add_step(*branch, fork.children.emplace_back(make_node(Kind::body, span(*branch), "")));
  }
  body.children.push_back(step("", std::move(fork), span(context)));
}

void TreeBuilder::add_step(Parser::StepContext& context, Node& body) {
  if (context.body() != nullptr) {
    std::ranges::move(this->body(*context.body()).children, std::back_inserter(body.children));
    return;
  }
  std::string prefix = context.PLUS() != nullptr ? "+" : "";
  if (context.marker != nullptr) prefix += text(context.marker);
  add_formula(
      std::move(prefix),
      context.literal() != nullptr ? literal(*context.literal()) : formula(*context.formula()),
      span(context), body);
}

void TreeBuilder::add_formula(std::string prefix, Node formula, Span span, Node& body) {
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
    report(error(span,
                 fmt::format("'{}' cannot go before the internal action {}", prefix, formula.text),
                 fmt::format("remove the '{}'", prefix)));
  }
  if (!valid) {
    report(error(span, "expected an action, a goal, a belief change or a comparison here"));
  }
  body.children.push_back(step(prefix, std::move(formula), span));
}

template <typename Context>
Node TreeBuilder::left_chain(antlr4::ParserRuleContext& context,
                             Node (TreeBuilder::*build)(Context&)) {
  const auto& parts = context.children;
  Node node = (this->*build)(dynamic_cast<Context&>(*parts[0]));
  for (std::size_t index = 1; index < parts.size(); index += 2) {
    node = binary(text(token_of(parts[index])), std::move(node),
                  (this->*build)(dynamic_cast<Context&>(*parts[index + 1])));
  }
  return node;
}

template <typename Context>
Node TreeBuilder::right_chain(antlr4::ParserRuleContext& context,
                              Node (TreeBuilder::*build)(Context&)) {
  const auto& parts = context.children;
  Node node = (this->*build)(dynamic_cast<Context&>(*parts.back()));
  for (std::size_t index = parts.size() - 1; index > 0; index -= 2) {
    node = binary(text(token_of(parts[index - 1])),
                  (this->*build)(dynamic_cast<Context&>(*parts[index - 2])), std::move(node));
  }
  return node;
}

Node TreeBuilder::formula(Parser::FormulaContext& context) {
  return right_chain(context, &TreeBuilder::conjunction);
}

Node TreeBuilder::conjunction(Parser::ConjunctionContext& context) {
  return right_chain(context, &TreeBuilder::negation);
}

Node TreeBuilder::sum(Parser::SumContext& context) {
  return left_chain(context, &TreeBuilder::product);
}

Node TreeBuilder::product(Parser::ProductContext& context) {
  return left_chain(context, &TreeBuilder::power);
}

Node TreeBuilder::power(Parser::PowerContext& context) {
  return right_chain(context, &TreeBuilder::operand);
}

Node TreeBuilder::negation(Parser::NegationContext& context) {
  Node node = sum(*context.sum(0));
  if (context.relation() != nullptr) {
    node = binary(text(context.relation()->start), std::move(node), sum(*context.sum(1)));
  }
  for (std::size_t count = context.NOT().size(); count > 0; --count) {
    node = make_node(Kind::operation, span(context), "not", std::move(node));
  }
  return node;
}

Node TreeBuilder::operand(Parser::OperandContext& context) {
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
    node = formula(*context.formula());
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

Node TreeBuilder::literal(Parser::LiteralContext& context) {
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
  if (is_dotted(node.text) && !is_exact(node.text) && (node.negated || !node.annotations.empty())) {
    report(
        error(node.span, fmt::format("the internal action {} cannot {}", node.text,
                                     node.negated ? "be negated with '~'" : "have annotations")));
  }
  return node;
}

void TreeBuilder::add_parts(Parser::ArgumentsContext* arguments, Parser::ListContext* annotations,
                            Node& node) {
  if (arguments != nullptr) {
    for (Parser::FormulaContext* each : arguments->formula())
      node.children.push_back(formula(*each));
  }
  if (annotations != nullptr) node.annotations.push_back(list(*annotations));
}

Node TreeBuilder::list(Parser::ListContext& context) {
  Node node = make_node(Kind::list, span(context), "");
  if (context.children.size() == 2) {  // The scanner may have skipped what is between them.
    if (auto skipped = read_long_list(file_, text_, node.span.begin, 0))
      return std::move(skipped->node);
  }
  for (Parser::SumContext* item : context.sum()) node.children.push_back(sum(*item));
  if (context.tail != nullptr) {
    node.has_tail = true;
    const Node& tail = node.children.emplace_back(operand(*context.tail));
    if (tail.kind != Kind::variable && tail.kind != Kind::list) {
      report(error(tail.span, "what follows '|' in a list must be a variable or a list"));
    }
  }
  return node;
}

Node TreeBuilder::code(Parser::CodeContext& context) {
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
                   formula(*context.formula()));
}

}  // namespace conatus::engine::syntax
