// Variables that are used once, or before anything can have bound them.
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"
#include "tools/check/flow.h"

namespace conatus::engine::check {
namespace {

using Occurrences = std::map<std::string_view, std::vector<const Node*>>;

void add_occurrences(const Node& tree, Occurrences& occurrences) {
  each_node(tree, [&](const Node& node) {
    if (is_named_variable(node)) occurrences[node.text].push_back(&node);
    // An agent is named after the variable, so it has a meaning even alone.
    if ((node.text == ".create_agent" || node.text == ".clone") && !node.children.empty())
      occurrences[node.children[0].text].push_back(&node);
    if (node.text != ".puts" || node.children.empty()) return;
    // .puts("#{Name}") reads variables.
    std::string_view text = node.children[0].text;
    for (bool is_inside = false; !text.empty();) {
      const std::string_view word = first_word(text);
      is_inside = text.starts_with("#{") || (is_inside && text[0] != '}');
      if (is_inside && !word.empty()) occurrences[word].push_back(&node);
      text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
  });
}

class VariableChecker {
 public:
  VariableChecker(const Model& model, Findings& findings) : model_(&model), findings_(&findings) {}

  // A sub-plan shares the variables of its parents' triggers and contexts, which are `inherited`.
  void check(const Node& clause, const Variables& inherited) {
    Flow flow(*model_->library, inherited);
    flow.bind(head_of(clause));
    Occurrences occurrences;
    if (clause.kind == Kind::plan) {
      follow_plan(clause, flow, occurrences);
    } else {
      if (clause.kind == Kind::rule) flow.formula(clause.children[1]);
      add_occurrences(clause, occurrences);
    }
    Variables reported = inherited;
    for (const Flow::Need& need : flow.unmet_needs()) {
      const std::string& name = need.variable->text;
      if (!reported.insert(name).second) continue;
      report(Check::unbound_variable, clause, *need.variable, occurrences,
             fmt::format("{}, but {} cannot be bound yet", need.what, name), "");
    }
    for (const auto& [name, places] : occurrences) {
      if (places.size() != 1 || places[0]->kind != Kind::variable || reported.contains(name))
        continue;
      report(Check::singleton_variable, clause, *places[0], occurrences,
             fmt::format("{} is used only once", name),
             fmt::format("if that is meant, write _ or _{}", name));
    }
  }

 private:
  void follow_plan(const Node& plan, Flow& flow, Occurrences& occurrences) {
    const std::span<const Node> parts = plan.children;
    flow.formula(parts[syntax::plan_context]);
    add_occurrences(parts[syntax::plan_trigger], occurrences);
    add_occurrences(parts[syntax::plan_context], occurrences);
    for (const Node& sub_plan : parts.subspan(syntax::plan_parts)) {
      check(sub_plan, flow.bound());
      Occurrences inner;
      add_occurrences(sub_plan, inner);
      for (auto& [name, places] : occurrences)
        std::ranges::copy(inner[name], std::back_inserter(places));
    }
    flow.body(parts[syntax::plan_body]);
    for (const auto part : {syntax::plan_label, syntax::plan_goal_condition, syntax::plan_body})
      add_occurrences(parts[part], occurrences);
  }

  void report(Check check, const Node& clause, const Node& variable, const Occurrences& occurrences,
              std::string message, std::string help) {
    // A goal pattern adds variables that the clause's author did not write.
    if (!lies_within(variable.span, clause.span) || model_->unread.contains(variable.text)) return;
    const syntax::Span name = name_span(variable);
    syntax::Diagnostic diagnostic = syntax::warning(name.file != nullptr ? name : variable.span,
                                                    std::move(message), std::move(help));
    const std::vector<const Node*>& own = occurrences.at(variable.text);
    if (own.size() > 1) {
      diagnostic.marks.push_back({own[own[0] == &variable ? 1 : 0]->span, "also used here"});
    } else if (const Node* other = likely_intended(variable.text, occurrences)) {
      diagnostic.help.insert(diagnostic.help.begin(), fmt::format("did you mean {}?", other->text));
      diagnostic.marks.push_back({other->span, ""});
    }
    findings_->add(check, std::move(diagnostic));
  }

  static const Node* likely_intended(const std::string& name, const Occurrences& occurrences) {
    for (const auto& [other, places] : occurrences) {
      if (std::min(name.size(), other.size()) > 2 && places[0]->kind == Kind::variable &&
          is_typo_of(name, other)) {
        return places[0];
      }
    }
    return nullptr;
  }

  const Model* model_;
  Findings* findings_;
};

}  // namespace

void check_variables(const Model& model, Findings& findings) {
  VariableChecker checker(model, findings);
  for (const Source& source : model.sources)
    for (const auto& [start, clause] : source.clauses) checker.check(clause->node, {});
}

}  // namespace conatus::engine::check
