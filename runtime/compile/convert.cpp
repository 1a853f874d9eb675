#include "runtime/compile/convert.h"

#include <fmt/format.h>

#include <ranges>

#include "runtime/syntax/goal_patterns.h"
#include "runtime/syntax/parser.h"
#include "runtime/term/list.h"
#include "runtime/term/literal.h"
#include "runtime/term/operators.h"
#include "runtime/term/spelling.h"

namespace conatus::engine {

using syntax::Kind;
using syntax::Node;

Term Converter::term(const Node& node) {
  if (const Function* function = function_for(node)) {
    const FunctionBase* base = function;
    return compound(Form::function, 0, {Term::atom(node.text, names_), Term::address(base)}, node);
  }
  // As a plain term it would compare with any number, and so give wrong results.
  if (node.kind == Kind::literal && syntax::is_dotted(node.text) &&
      library_->is_in_family_of_functions(node.text) && !only_names_a_function(node))
    return refuse_function(node);
  return formula(node);
}

// As math.abs does in `T =.. [math.abs, [1], []]`.
bool Converter::only_names_a_function(const Node& node) const {
  return node.kind == Kind::literal && node.children.empty() && function_for(node) == nullptr &&
         library_->find_function(node.text) != nullptr;
}

Term Converter::refuse_function(const Node& call) {
  const Function* function = library_->find_function(call.text);
  if (function == nullptr) {
    return reject(
        syntax::error(call.span, "unknown function " + call.text, library_->suggestion(call.text)));
  }
  const std::size_t count = call.children.size();
  return reject(syntax::error(
      call.span,
      fmt::format("{} cannot take {} argument{}", call.text, count, count == 1 ? "" : "s"),
      fmt::format("the function is {}", function->signature.text())));
}

Term Converter::formula(const Node& node) {
  switch (node.kind) {
    case Kind::number:
      return Term(node.number);
    case Kind::string:
      return Term::string(node.text);
    case Kind::variable:
      return decorated(variable(node), node);
    case Kind::literal: {
      if (node.text == ".puts" && !node.children.empty() && node.children[0].kind == Kind::string) {
        return interpolation(node);
      }
      if (node.text == ".structure" && node.children.size() == 1 &&
          equated_with_atoms_.contains(node.children[0].text)) {
        // In Jason, an atom that came straight from `=` counts as a structure too.
        return compound(Form::structure, 0, {Term::atom(".literal", names_)}, node);
      }
      Term name = known("nolabel");
      if (!node.text.empty())
        name = Term::atom(is_exact(node.text) ? read_exactly(node.text) : node.text, names_);
      return decorated(node.children.empty() ? name : compound(Form::structure, 0, {name}, node),
                       node);
    }
    case Kind::list:
      return list(node);
    case Kind::operation:
      return operation(node);
    case Kind::trigger:
      return make_trigger(operator_spelled<TriggerKind>(node.text).value_or(TriggerKind{}),
                          formula(node.children[0]));
    case Kind::plan:
      return plan(node);
    case Kind::rule: {
      Term head = formula(node.children[0]);
      return make_compound(Form::rule, 0, std::move(head), formula(node.children[1]));
    }
    default:
      return body(node);
  }
}

const Function* Converter::function_for(const Node& node) const {
  if (node.kind != Kind::literal) return nullptr;
  for (const Function& function : *declared_) {
    const Signature& signature = function.signature;
    if (signature.name() == node.text && signature.accepts(node.children.size())) return &function;
  }
  const Function* function =
      syntax::is_dotted(node.text) ? library_->find_function(node.text) : nullptr;
  return function != nullptr && function->signature.accepts(node.children.size()) ? function
                                                                                  : nullptr;
}

Term Converter::compound(Form form, unsigned detail, std::initializer_list<Term> first,
                         const Node& node) {
  const std::size_t size = first.size() + node.children.size();
  if (size > Compound::most_parts)
    return reject(syntax::error(node.span, "this has too many arguments"));
  CompoundBuilder builder(form, size, detail);
  for (const Term& part : first) builder.add(part);
  for (const Node& child : node.children) builder.add(term(child));
  return builder.finish();
}

Term Converter::variable(const Node& node) {
  // Each _ or _Name is a variable of its own; _12 is how an unnamed one is printed.
  const std::string& name = node.text;
  const bool anonymous = name[0] == '_' && (name[1] < '0' || name[1] > '9');
  if (const auto found = slots_.find(name); found != slots_.end()) return found->second;
  if (slot_count_ + 1 == Term::slot_limit / 2) {
    return reject(syntax::error(node.span, "this clause has too many variables"));
  }
  if (anonymous) return Term::lone_slot(slot_count_++);
  return slots_.emplace(name, Term::named_slot(slot_count_++, name, names_)).first->second;
}

Term Converter::decorated(const Term& core, const Node& node) {
  if (!node.negated && node.qualifier.empty() && node.annotations.empty()) return core;
  Term space = node.qualifier.empty() ? known("default") : formula(node.qualifier[0]);
  if (space.is_atom() && space.text() == "this_ns") space = known("default");
  return decorate(core, space, node.negated,
                  node.annotations.empty() ? Term::nil() : list(node.annotations[0]));
}

// Variables are gone by the time .puts runs, so its "a #{X}" becomes ["a ", X] now.
Term Converter::interpolation(const Node& call) {
  Node expanded = call;
  Node& pieces = expanded.children[0] = syntax::make_node(Kind::list, call.children[0].span, "");
  std::string_view text = call.children[0].text;
  for (std::size_t open = text.find("#{"); open != std::string_view::npos;) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    std::string problem;
    const std::string_view written = text.substr(open + 2, close - open - 2);
    // Strings within strings would nest beyond any limit.
    std::optional<Node> inner = written.find(".puts") == std::string_view::npos
                                    ? syntax::parse_term(written, problem)
                                    : std::nullopt;
    pieces.children.push_back(
        syntax::make_node(Kind::string, {}, text.substr(0, inner ? open : close + 1)));
    if (inner) pieces.children.push_back(std::move(*inner));
    text.remove_prefix(close + 1);
    open = text.find("#{");
  }
  pieces.children.push_back(syntax::make_node(Kind::string, {}, text));
  set_spans(pieces, call.children[0].span);
  return formula(expanded);
}

Term Converter::list(const Node& node) {
  std::vector<Term> items;
  items.reserve(node.children.size());
  for (const Node& child : node.children) items.push_back(term(child));
  if (!node.has_tail) return make_list(items);
  return make_list(std::span(items).first(items.size() - 1), items.back());
}

Term Converter::operation(const Node& node) {
  if (const auto connective = operator_spelled<Connective>(node.text)) {
    if (connective == Connective::unify && node.children[0].kind == Kind::variable &&
        node.children[1].kind == Kind::literal && node.children[1].children.empty()) {
      equated_with_atoms_.insert(node.children[0].text);
    }
    for (const Node& operand : node.children) check_comparand(*connective, operand);
    return compound(Form::formula, static_cast<unsigned>(*connective), {}, node);
  }
  for (const Node& operand : node.children) check_operand(node, operand);
  const Arithmetic arithmetic = operator_spelled<Arithmetic>(node.text).value_or(Arithmetic{});
  Term expression = compound(Form::expression, static_cast<unsigned>(arithmetic), {}, node);
  // Dividing by zero is left to fail the goal that does it.
  const bool constant = std::ranges::all_of(expression.compound().parts(), &Term::is_number);
  if (!constant || arithmetic == Arithmetic::quotient) return expression;
  return simplify(std::move(expression), nullptr);
}

// A misspelt function would be compared as a term, and give a wrong result.
void Converter::check_comparand(Connective connective, const Node& operand) {
  if (connective < Connective::equal && only_names_a_function(operand)) {
    refuse_function(operand);
    return;
  }
  if (connective > Connective::unify || operand.kind != Kind::literal ||
      !syntax::is_dotted(operand.text) || function_for(operand) != nullptr ||
      library_->is_in_family_of_functions(operand.text))
    return;
  const Action* action = library_->find_action(operand.text);
  if (action == nullptr) {
    const bool is_call = connective < Connective::equal || operand.text.starts_with('.');
    if (is_call && !library_->suggestion(operand.text).empty()) refuse_function(operand);
    return;
  }
  // A whole call of an action is a term like any other; one that lacks its result is a slip.
  if (connective >= Connective::equal || action->signature.fewest() != operand.children.size() + 1)
    return;
  reject(syntax::error(operand.span, operand.text + " is an action, and not a function",
                       "call it first, and compare the variable that it binds"));
}

void Converter::check_operand(const Node& operation, const Node& operand) {
  if (only_names_a_function(operand)) {
    refuse_function(operand);
    return;
  }
  const bool is_arithmetic =
      operand.kind == Kind::operation && operator_spelled<Arithmetic>(operand.text).has_value();
  if (is_arithmetic || operand.kind == Kind::number || operand.kind == Kind::variable ||
      function_for(operand) != nullptr ||
      (operand.kind == Kind::literal && library_->is_in_family_of_functions(operand.text))) {
    return;
  }
  std::string help;
  if (const Function* function = library_->find_function(operand.text)) {
    help = fmt::format("the function is {}", function->signature.text());
  } else if (operand.kind == Kind::string) {
    help = "join strings with .concat";
  } else if (operand.kind == Kind::literal && syntax::is_dotted(operand.text)) {
    help = library_->suggestion(operand.text);
  } else if (operand.kind == Kind::literal) {
    help = fmt::format("if '{}' starts a belief change, put ';' before it", operation.text);
  }
  reject(syntax::error(
      operand.span,
      fmt::format("'{}' needs a number, a variable or a function here", operation.text), help));
}

Term Converter::body(const Node& node) {
  std::vector<Term> formulas;
  formulas.reserve(node.children.size());
  for (const Node& step : node.children) formulas.push_back(formula(step.children[0]));
  Term rest = empty_body();
  for (const Node& step : std::views::reverse(node.children)) {
    rest = make_step(operator_spelled<Prefix>(step.text).value_or(Prefix::none),
                     std::move(formulas.back()), std::move(rest));
    formulas.pop_back();
  }
  return rest;
}

Term Converter::plan(const Node& node) {
  if (node.children.size() > Compound::most_parts) {
    return reject(syntax::error(node.span, "this plan has too many sub-plans"));
  }
  const std::array<Term, goal_condition_part + 1> defaults = {known("nolabel"), Term(),
                                                              known("true"), Term::nil()};
  CompoundBuilder builder(Form::plan, node.children.size());
  for (const Node& part : node.children) {
    builder.add(part.kind == Kind::absent ? defaults.at(builder.count()) : formula(part));
  }
  return builder.finish();
}

Term Converter::reject(syntax::Diagnostic diagnostic) {
  diagnostics_->push_back(std::move(diagnostic));
  return known("error");
}

}  // namespace conatus::engine
