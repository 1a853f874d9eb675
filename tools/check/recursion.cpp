// Rules that call themselves before they have done anything that could end the recursion.
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"

namespace conatus::engine::check {
namespace {

void add_first_calls(const Node& formula, std::vector<const Node*>& calls) {
  if (formula.kind == Kind::literal && formula.annotations.empty()) calls.push_back(&formula);
  if (formula.kind != Kind::operation) return;
  if (formula.text == "&" || formula.text == "not") add_first_calls(formula.children[0], calls);
  if (formula.text != "|") return;
  for (const Node& branch : formula.children) add_first_calls(branch, calls);
}

// A part of one of the head's arguments is smaller, and a calculation or a new constant may be.
bool makes_progress(const Node& head, const Node& call) {
  const auto is_part_of_head = [&](const Node& variable) {
    return std::ranges::any_of(head.children, [&](const Node& argument) {
      return argument.kind != Kind::variable && any_node(argument, [&](const Node& node) {
               return node.kind == Kind::variable && node.text == variable.text;
             });
    });
  };
  return std::ranges::any_of(call.children, [&](const Node& argument) {
    if (argument.kind == Kind::variable) return argument.text != "_" && is_part_of_head(argument);
    return std::ranges::none_of(head.children,
                                [&](const Node& other) { return is_same_tree(argument, other); });
  });
}

struct FirstCall {
  std::size_t caller = 0;
  std::size_t callee = 0;
  const Node* call = nullptr;
};

std::vector<FirstCall> first_calls_among(const std::vector<const Node*>& rules) {
  std::multimap<std::string, std::size_t> by_head;
  for (std::size_t index = 0; index < rules.size(); ++index)
    by_head.emplace(indicator_of(head_of(*rules[index])), index);
  std::vector<FirstCall> found;
  for (std::size_t caller = 0; caller < rules.size(); ++caller) {
    std::vector<const Node*> calls;
    add_first_calls(rules[caller]->children[1], calls);
    for (const Node* call : calls) {
      if (makes_progress(head_of(*rules[caller]), *call)) continue;
      const auto [first, last] = by_head.equal_range(indicator_of(*call));
      for (const auto& [name, callee] : std::ranges::subrange(first, last)) {
        if (arguments_may_unify(*call, head_of(*rules[callee])))
          found.push_back({caller, callee, call});
      }
    }
  }
  return found;
}

void check_rules(const Script& script, Findings& findings) {
  Graph graph;
  std::vector<const Node*> rules;
  for (const Clause& clause : script.clauses) {
    if (clause.kind != syntax::ClauseKind::rule) continue;
    rules.push_back(&clause.node);
    graph.add_vertex();
  }
  const std::vector<FirstCall> calls = first_calls_among(rules);
  for (const FirstCall& each : calls) graph.add_edge(each.caller, each.callee);
  const std::vector<std::size_t> component = graph.components();
  std::map<std::size_t, syntax::Diagnostic> cycles;
  for (const FirstCall& each : calls) {
    if (component[each.caller] != component[each.callee]) continue;
    const auto [entry, is_new] = cycles.try_emplace(
        component[each.caller],
        syntax::warning(each.call->span,
                        fmt::format("{} calls itself before anything else, so a search for all of "
                                    "its answers never ends",
                                    indicator_of(head_of(*rules[each.caller]))),
                        "start the rule with a condition that narrows the search"));
    std::vector<syntax::Mark>& marks = entry->second.marks;
    const syntax::Span last = marks.empty() ? entry->second.span : marks.back().span;
    if (!is_new && !lies_within(each.call->span, last))
      marks.push_back({each.call->span, "and through this"});
  }
  for (auto& [number, diagnostic] : cycles)
    findings.add(Check::left_recursion, std::move(diagnostic));
}

}  // namespace

void check_recursion(const Model& model, Findings& findings) {
  for (const Script& script : model.scripts) check_rules(script, findings);
}

}  // namespace conatus::engine::check
