// AgentSpeak as it was written: a plain tree with source positions.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/syntax/source.h"

namespace conatus::engine::syntax {

enum class Kind : std::uint8_t {
  // A part that was left out, such as a plan's label or context.
  absent,
  // `number`. A minus sign written on a number is part of it.
  number,
  // `text` holds the decoded characters, without the quotes.
  string,
  // `text` is the name as written, "_" included. May be qualified, negated and annotated.
  variable,
  // `text` is the functor as written: a quoted atom keeps its quotes, and the name of an internal
  // action or a function keeps its dots (".print", "math.sqrt"). `children` are the arguments.
  // `true` and `false` are literals. May be qualified, negated and annotated.
  //
  // Control statements are the internal actions that Jason shows when it prints a plan:
  //   .if_then_else(Condition, Body [, Body])     `elif` nests in the second body
  //   .foreach(Formula, Body)    .loop(Condition, Body)    .fork(and | or, Body, Body...)
  literal,
  // `children` are the items; with `has_tail`, the last of them is what follows the bar.
  list,
  // `text` is the operator, and `children` its one or two operands:
  //   + - * / div mod **    < <= > >= == \== = =..    & | not
  operation,
  // `children` are steps, in order; there may be none. Brackets that group steps leave no trace.
  body,
  // One formula of a body, in `children[0]`. `text` is its prefix, which may be empty:
  //   ! !! ? + ++ +< +> - -- -+
  // `+{plan}`, `+>{plan}` and `-{plan}` are written as the .add_plan and .remove_plan they mean.
  step,
  // `text` is one of + - +! -! +? -? ^! ^? and `children[0]` a literal or a variable.
  trigger,
  // `children` are indexed by PlanPart; any after those are its sub-plans.
  plan,
  // `children` are the head and the formula.
  rule,
};

// A label, a context and a goal condition may be absent; the body is always a body.
enum PlanPart : std::uint8_t {
  plan_label,
  plan_trigger,
  plan_context,
  plan_goal_condition,
  plan_body,
  plan_parts,
};

struct Node {
  Kind kind = Kind::absent;
  bool negated = false;
  bool has_tail = false;
  bool stood_alone = false;  // The plan of a `+{plan}`, which was not written as an argument.
  Span span;
  double number = 0;
  std::string text;
  std::vector<Node> children;
  // None for the default namespace, or one literal or variable.
  std::vector<Node> qualifier;
  // None, or one list.
  std::vector<Node> annotations;
};

enum class ClauseKind : std::uint8_t {
  belief,    // A literal.
  rule,      // A rule.
  goal,      // A literal.
  plan,      // A plan.
  function,  // The literal register_function("name", Arity, "predicate") or
             // register_function("Class").
  // Literals, which the loader carries out and does not pass on.
  directive,
  begin,
  end,
};

struct WrittenClause {
  ClauseKind kind = ClauseKind::belief;
  Node node;
};

template <typename... Children>
[[nodiscard]] Node make_node(Kind kind, Span span, std::string_view text, Children&&... children) {
  Node node{.kind = kind, .span = span, .text = std::string(text)};
  node.children.reserve(sizeof...(children));
  (node.children.push_back(std::forward<Children>(children)), ...);
  return node;
}

// Internal actions and functions have a dot in their name; a quoted atom may hold anything.
[[nodiscard]] inline bool is_dotted(std::string_view name) {
  return !name.starts_with('\'') && name.find('.') != std::string_view::npos;
}

[[nodiscard]] inline bool is_control_statement(std::string_view name) {
  return name == ".if_then_else" || name == ".foreach" || name == ".loop" || name == ".fork";
}

}  // namespace conatus::engine::syntax
