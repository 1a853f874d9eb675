// -+ on a belief that has a key, such as stock(Item, Count). It removes the first belief of that
// name, whatever its key.
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"
#include "tools/check/flow.h"

namespace conatus::engine::check {
namespace {

// The uses of a program that can be evidence. A number is a place among all of its uses.
struct BeliefUses {
  explicit BeliefUses(const Script& program) : script(&program) {
    std::map<std::string, const Node*> first_facts;
    for (std::size_t number = 0; number < program.uses.size(); ++number) {
      const Use& use = program.uses[number];
      const Node& literal = *use.literal;
      if (use.is_message || use.is_quoted || literal.kind != Kind::literal) continue;
      if (use.role == Role::belief_added && use.owner == nullptr) {
        const auto& [name, first] = *first_facts.try_emplace(indicator_of(literal), &literal).first;
        if (!is_same_tree(*first, literal)) second_facts.try_emplace(name, number);
      }
      if (use.role == Role::belief_read || use.role == Role::belief_tested ||
          use.role == Role::belief_named)
        lookups[literal.span.file].emplace(literal.span.begin, number);
    }
  }

  const Script* script;
  // By indicator, the first initial belief that differs from those before it.
  std::map<std::string, std::size_t> second_facts;
  std::map<const syntax::SourceFile*, std::multimap<std::uint32_t, std::size_t>> lookups;
};

// Gives the place that shows that there may be several, if there is one.
class Evidence {
 public:
  Evidence(const BeliefUses& uses, const Node& plan, const Node& replacement)
      : uses_(&uses), plan_(&plan), replacement_(&replacement) {}

  [[nodiscard]] std::optional<syntax::Mark> find() const {
    const std::deque<Use>& all = uses_->script->uses;
    const auto fact = uses_->second_facts.find(indicator_of(*replacement_));
    std::size_t first = fact != uses_->second_facts.end() ? fact->second : all.size();
    const char* reason = "there are several, such as this";
    if (const auto file = uses_->lookups.find(plan_->span.file); file != uses_->lookups.end()) {
      for (auto each = file->second.lower_bound(plan_->span.begin);
           each != file->second.end() && each->first <= replacement_->span.begin; ++each) {
        const Node& literal = *all[each->second].literal;
        if (each->second < first && has_same_name(literal) && is_before(literal, *replacement_) &&
            picks_one(literal)) {
          first = each->second;
          reason = "this picks out one of them";
        }
      }
    }
    if (first == all.size()) return std::nullopt;
    return syntax::Mark{all[first].literal->span, reason};
  }

 private:
  [[nodiscard]] bool has_same_name(const Node& literal) const {
    return literal.kind == Kind::literal && literal.text == replacement_->text &&
           indicator_of(literal) == indicator_of(*replacement_);
  }

  [[nodiscard]] bool is_before(const Node& one, const Node& other) const {
    return lies_within(one.span, plan_->span) && one.span.end <= other.span.begin;
  }

  // Whether it is looked up by an argument that the replacement keeps, while another changes.
  [[nodiscard]] bool picks_one(const Node& lookup) const {
    bool has_key = false;
    bool has_change = false;
    for (std::size_t index = 0; index < lookup.children.size(); ++index) {
      const Node& argument = lookup.children[index];
      const bool is_kept = is_same_tree(argument, replacement_->children[index]);
      has_change = has_change || !is_kept;
      has_key = has_key || (is_kept && any_node(argument, [&](const Node& part) {
                              return is_named_variable(part) && selects(part, lookup);
                            }));
    }
    return has_key && has_change;
  }

  // A variable that an earlier lookup of the same belief has bound is only one of its fields.
  [[nodiscard]] bool selects(const Node& variable, const Node& lookup) const {
    const auto is_it = [&](const Node& node) {
      return node.kind == Kind::variable && node.text == variable.text && is_before(node, lookup);
    };
    const auto is_loop_over_it = [&](const Node& node) {
      return node.text == ".foreach" && !node.children.empty() &&
             lies_within(lookup.span, node.children[0].span);
    };
    if (any_node(*plan_, is_loop_over_it)) return true;
    return any_node(*plan_, is_it) && !any_node(*plan_, [&](const Node& node) {
             return has_same_name(node) && &node != &head_of(*plan_) && any_node(node, is_it) &&
                    !any_node(head_of(*plan_), is_it);
           });
  }

  const BeliefUses* uses_;
  const Node* plan_;
  const Node* replacement_;
};

void check_step(const BeliefUses& uses, const Node& plan, const Node& step, Findings& findings) {
  if (step.kind != Kind::step || step.text != "-+") return;
  const Node& belief = step.children[0];
  if (belief.kind != Kind::literal || belief.children.size() < 2) return;
  const std::optional<syntax::Mark> mark = Evidence(uses, plan, belief).find();
  if (!mark) return;
  syntax::Diagnostic diagnostic = syntax::warning(
      belief.span,
      fmt::format("-+ removes the first {} whatever its arguments, which may be another one",
                  indicator_of(belief)),
      fmt::format("remove the one that you mean, and then add the new one: -{0}(...); +{0}(...)",
                  belief.text));
  diagnostic.marks.push_back(*mark);
  findings.add(Check::wrong_replacement, std::move(diagnostic));
}

}  // namespace

void check_replacements(const Model& model, Findings& findings) {
  for (const Script& script : model.scripts) {
    const BeliefUses uses(script);
    for (const Clause& clause : script.clauses) {
      if (clause.kind != syntax::ClauseKind::plan) continue;
      each_node(clause.node,
                [&](const Node& node) { check_step(uses, clause.node, node, findings); });
    }
  }
}

}  // namespace conatus::engine::check
