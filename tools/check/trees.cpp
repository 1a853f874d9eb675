#include "tools/check/trees.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/term/operators.h"
#include "tools/check/lexical.h"

namespace conatus::engine::check {
namespace {

bool is_calculated(const Node& node) {
  return is_arithmetic(node) || (node.kind == Kind::literal && syntax::is_dotted(node.text));
}

bool is_bare_variable(const Node& node) {
  return node.kind == Kind::variable && !node.negated && node.qualifier.empty() &&
         node.annotations.empty();
}

template <typename Relation>
bool match_in_parts(const Node& one, const Node& other, const Relation& relation) {
  return one.kind == other.kind && one.text == other.text && one.number == other.number &&
         one.negated == other.negated && one.has_tail == other.has_tail &&
         std::ranges::equal(one.qualifier, other.qualifier, relation) &&
         std::ranges::equal(one.children, other.children, relation) &&
         std::ranges::equal(one.annotations, other.annotations, relation);
}

bool lists_may_unify(const Node& one, const Node& other) {
  const std::size_t ones = one.children.size() - (one.has_tail ? 1 : 0);
  const std::size_t others = other.children.size() - (other.has_tail ? 1 : 0);
  if ((ones < others && !one.has_tail) || (others < ones && !other.has_tail)) return false;
  for (std::size_t index = 0; index < std::min(ones, others); ++index)
    if (!may_unify(one.children[index], other.children[index])) return false;
  return true;
}

}  // namespace

std::string_view space_of(const Node& literal) {
  if (literal.qualifier.empty()) return literal.kind == Kind::variable ? any_space : "";
  const Node& space = literal.qualifier[0];
  if (space.kind == Kind::variable) return any_space;
  return space.text == "default" || space.text == "this_ns" ? "" : std::string_view(space.text);
}

bool spaces_meet(std::string_view one, std::string_view other) {
  return one == other || one == any_space || other == any_space;
}

syntax::Span name_span(const Node& node) {
  if (node.span.file == nullptr) return {};
  const std::string_view text = text_at(node.span);
  if (text.starts_with('{')) return {};  // A directive made it.
  const std::size_t scope = text.substr(0, text.find_first_of("(['")).find("::");
  const std::size_t start =
      text.find_first_not_of("~ \t\n", scope == std::string_view::npos ? 0 : scope + 2);
  if (start == std::string_view::npos || !text.substr(start).starts_with(node.text)) return {};
  const auto begin = static_cast<std::uint32_t>(node.span.begin + start);
  return {node.span.file, begin, static_cast<std::uint32_t>(begin + node.text.size())};
}

std::string indicator_of(const Node& literal) {
  std::string_view space = space_of(literal);
  // The loader numbers private namespaces.
  if (space.starts_with('#'))
    space.remove_prefix(std::min(space.find_first_not_of("#0123456789"), space.size()));
  return fmt::format("{}{}{}{}/{}", space, space.empty() ? "" : "::", literal.negated ? "~" : "",
                     literal.text, literal.children.size());
}

bool is_arithmetic(const Node& node) {
  return node.kind == Kind::operation && operator_spelled<Arithmetic>(node.text).has_value();
}

bool is_plain_name(const Node& node) {
  return node.kind == Kind::string ||
         (node.kind == Kind::literal && node.children.empty() && !syntax::is_dotted(node.text));
}

bool has_annotation(const Node& node, std::string_view name) {
  return !node.annotations.empty() &&
         std::ranges::count(node.annotations[0].children, name, &Node::text) > 0;
}

const Node& head_of(const Node& clause) {
  if (clause.kind == Kind::plan) return clause.children[syntax::plan_trigger].children[0];
  return clause.kind == Kind::rule ? clause.children[0] : clause;
}

bool is_open_term(const Node& node) {
  return is_calculated(node) || (node.kind != Kind::number && node.kind != Kind::string &&
                                 node.kind != Kind::literal && node.kind != Kind::list);
}

bool may_unify(const Node& one, const Node& other) {
  if (is_open_term(one) || is_open_term(other)) return true;
  if (one.kind != other.kind) return false;
  if (one.kind == Kind::list) return lists_may_unify(one, other);
  return one.text == other.text && one.number == other.number && one.negated == other.negated &&
         arguments_may_unify(one, other);
}

bool arguments_may_unify(const Node& one, const Node& other) {
  return std::ranges::equal(one.children, other.children, may_unify);
}

bool subsumes(const Node& general, const Node& specific, Substitution& substitution) {
  if (!is_bare_variable(general)) {
    return !is_calculated(general) &&
           match_in_parts(general, specific, [&](const Node& one, const Node& other) {
             return subsumes(one, other, substitution);
           });
  }
  // A variable takes neither a negated literal nor one from another namespace for certain.
  if (specific.negated || !specific.qualifier.empty()) return false;
  if (general.text.starts_with('_')) return true;
  const auto [entry, is_new] = substitution.try_emplace(general.text, &specific);
  const auto is_anonymous = [](const Node& node) {
    return node.kind == Kind::variable && node.text.starts_with('_');
  };
  return is_new || (is_same_tree(*entry->second, specific) && !any_node(specific, is_anonymous));
}

bool is_same_tree(const Node& one, const Node& other) {
  return match_in_parts(one, other, is_same_tree);
}

}  // namespace conatus::engine::check
