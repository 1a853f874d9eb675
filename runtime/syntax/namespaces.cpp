#include "runtime/syntax/namespaces.h"

#include "runtime/term/operators.h"
#include "runtime/term/spelling.h"

namespace conatus::engine::syntax {
namespace {

bool is_never_qualified(const Node& node) {
  if (node.kind != Kind::literal || is_exact(node.text)) return false;
  const bool is_truth = node.children.empty() && (node.text == "true" || node.text == "false");
  return is_truth || node.text.empty() || is_dotted(node.text);
}

void set_namespace(Node& node, const std::string& name) {
  node.qualifier.clear();
  if (!name.empty()) node.qualifier.push_back(make_node(Kind::literal, node.span, name));
}

bool is_relation(const Node& operation) {
  const std::optional<Connective> connective = operator_spelled<Connective>(operation.text);
  return connective && *connective < Connective::conjunction;
}

void visit(Node& node, const NamespaceScope& scope, bool is_formula);

// As in Jason, code on either side is the module's, but a literal loses the module's namespace.
void visit_relation(Node& relation, const NamespaceScope& scope) {
  for (Node& operand : relation.children) {
    const bool is_named = operand.kind == Kind::literal || operand.kind == Kind::variable;
    visit(operand, scope, !is_named);
    if (is_named && !operand.qualifier.empty() && operand.qualifier[0].kind == Kind::literal &&
        operand.qualifier[0].text == scope.current)
      operand.qualifier.clear();
  }
}

void visit(Node& node, const NamespaceScope& scope, bool is_formula) {
  bool children_are_formulas = is_formula;
  if (node.kind == Kind::literal || node.kind == Kind::variable) {
    if (node.text == "this_ns" && node.children.empty() && !is_formula)
      node.text = scope.current.empty() ? "default" : scope.current;
    if (node.text == ".include" && node.children.size() == 1 && !scope.current.empty()) {
      node.children.push_back(make_node(Kind::literal, node.span, scope.current));
    }
    if (is_never_qualified(node)) {
      node.qualifier.clear();
    } else if (!node.qualifier.empty() && node.qualifier[0].kind == Kind::literal) {
      set_namespace(node, scope.resolve(node.qualifier[0].text));
    } else if (node.qualifier.empty() && is_formula) {
      set_namespace(node, scope.current);
    }
    children_are_formulas = is_formula && is_control_statement(node.text);
  } else if (node.kind == Kind::list) {
    children_are_formulas = false;
  } else if (node.kind == Kind::operation) {
    if (is_formula && is_relation(node)) return visit_relation(node, scope);
    children_are_formulas =
        is_formula && (node.text == "&" || node.text == "|" || node.text == "not");
  }
  for (Node& child : node.children) {
    const bool is_fork_mode = node.text == ".fork" && child.kind == Kind::literal;
    visit(child, scope,
          (children_are_formulas && !is_fork_mode) || (is_formula && child.stood_alone));
  }
  for (Node& list : node.annotations) visit(list, scope, false);
}

}  // namespace

std::string NamespaceScope::resolve(const std::string& written) const {
  if (written == "default") return "";
  if (written == "this_ns") return current;
  const auto found = local.find(written);
  return found != local.end() ? found->second : written;
}

void apply_namespaces(Node& clause, const NamespaceScope& scope) { visit(clause, scope, true); }

}  // namespace conatus::engine::syntax
