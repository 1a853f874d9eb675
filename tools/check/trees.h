// Questions about syntax trees. Where the answer depends on the run, each says which way it errs.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "runtime/syntax/tree.h"

namespace conatus::engine::check {

using syntax::Kind;
using syntax::Node;

// What stands for a namespace that is known only at run time.
inline constexpr std::string_view any_space = "_";

// Empty for the default namespace.
[[nodiscard]] std::string_view space_of(const Node& literal);
[[nodiscard]] bool spaces_meet(std::string_view one, std::string_view other);
// The name of a literal or a variable, without its namespace. No file if it is not written there.
[[nodiscard]] syntax::Span name_span(const Node& node);
// Such as "bar::~open/2".
[[nodiscard]] std::string indicator_of(const Node& literal);

[[nodiscard]] bool is_arithmetic(const Node& node);
// A name or a string, as an agent or a performative is written.
[[nodiscard]] bool is_plain_name(const Node& node);
[[nodiscard]] bool has_annotation(const Node& node, std::string_view name);
// The literal of a plan's trigger or a rule's head; any other clause is its own.
[[nodiscard]] const Node& head_of(const Node& clause);

// Whether the run decides what it unifies with, as for a variable or a calculation.
[[nodiscard]] bool is_open_term(const Node& node);
// False only if they never unify.
[[nodiscard]] bool may_unify(const Node& one, const Node& other);
[[nodiscard]] bool arguments_may_unify(const Node& one, const Node& other);

// What the variables of a general term stand for in a specific one.
using Substitution = std::map<std::string_view, const Node*>;
// True only if whatever unifies with `specific` also unifies with `general`.
[[nodiscard]] bool subsumes(const Node& general, const Node& specific, Substitution& substitution);
[[nodiscard]] bool is_same_tree(const Node& one, const Node& other);

// Whether `holds` is true of the node or of any below it.
template <typename Predicate>
bool any_node(const Node& node, const Predicate& holds) {
  if (holds(node)) return true;
  for (const auto* group : {&node.qualifier, &node.children, &node.annotations}) {
    for (const Node& child : *group)
      if (any_node(child, holds)) return true;
  }
  return false;
}

template <typename Visit>
void each_node(const Node& node, const Visit& visit) {
  any_node(node, [&](const Node& each) {
    visit(each);
    return false;
  });
}

}  // namespace conatus::engine::check
