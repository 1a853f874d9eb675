#include "runtime/agent/replacement.h"

#include <absl/container/flat_hash_set.h>

#include <ranges>

#include "runtime/agent/knowledge.h"
#include "runtime/agent/subscriptions.h"

namespace conatus::engine {
namespace {

// What an agent has made of the plans of a program.
struct Remains {
  absl::flat_hash_set<Word> kept;
  std::vector<Term> removed;
};

Remains remains_of(const Program& program, PlanLibrary& plans) {
  absl::flat_hash_set<Word> all;
  for (const Term& code : plans.all(true)) all.insert(code.word());
  Remains remains;
  for (const Term& code : program.plans.all()) {
    bool is_kept = false;
    // One whose label has changed is a copy.
    for (const Word each : {code.word(), plans.equal_to(plan_of(code).source).word()}) {
      if (!all.contains(each)) continue;
      remains.kept.insert(each);
      is_kept = true;
    }
    if (!is_kept) remains.removed.push_back(code);
  }
  return remains;
}

// A plan that the agent has removed is known by its text, or by the label that it was given.
std::vector<Term> new_plans(const Program& current, const Remains& remains) {
  std::vector<Term> plans = current.plans.all();
  for (const Term& code : remains.removed) {
    const Plan& removed = plan_of(code);
    const Term namesake =
        knowledge::is_made_up(removed.label()) ? Term() : current.plans.labelled(removed.label());
    std::erase_if(plans, [&](const Term& each) {
      return each.is(namesake) || is_same_plan(plan_of(each).source, removed.source);
    });
  }
  return plans;
}

void replace_plans(Agent& agent, const Program& old, const Program& current) {
  PlanLibrary& plans = agent.plans();
  const std::vector<Term> before = plans.all(true);
  const Remains remains = remains_of(old, plans);
  for (const Term& code : before) plans.remove(code);

  // The file's come first, so that they keep their labels.
  for (const Term& code : new_plans(current, remains)) knowledge::adopt_plan(agent, code, false);
  const auto is_other = [&](const Term& code) { return !remains.kept.contains(code.word()); };
  const auto first = std::ranges::find_if_not(before, is_other);
  for (const Term& code : std::ranges::subrange(before.begin(), first) | std::views::reverse)
    knowledge::adopt_plan(agent, code, true);
  for (const Term& code : std::ranges::subrange(first, before.end()) | std::views::filter(is_other))
    knowledge::adopt_plan(agent, code, false);
  if (current.plans.has_message_handlers())
    knowledge::reveal_message_handlers(agent, known("kqml_received"));
}

const Term& head_of(const Term& clause) {
  return clause.is_object() ? rule_of(clause).head : clause;
}

std::vector<Term> rules_for(const Key& key, const Program& program) {
  std::vector<Term> rules;
  std::ranges::copy_if(program.written_beliefs, std::back_inserter(rules), [&](const Term& clause) {
    return clause.is_object() && Key(head_of(clause)) == key;
  });
  return rules;
}

bool is_same_rule(const Term& left, const Term& right) {
  return left.is_object() && compare(rule_of(left).source, rule_of(right).source) == 0;
}

// The new rules go where the old ones were, and after the facts that the file has before them.
// Each has the order of the entry that it is to precede.
std::vector<Sequence::Entry> place_rules(const Key& key, const Sequence& sequence,
                                         const std::vector<Term>& old_rules,
                                         const Program& current) {
  std::vector<Sequence::Entry> placed;
  std::int64_t start = INT64_MAX;
  std::vector<Term> removed = old_rules;
  for (Cursor cursor(sequence); !cursor.done(); cursor.advance()) {
    if (std::erase_if(removed, std::bind_front(is_same_rule, cursor.entry().payload)) > 0)
      start = std::min(start, cursor.entry().order);
  }
  std::int64_t after_facts = INT64_MIN;
  for (const Term& clause : current.written_beliefs) {
    if (!Key::exists_for(head_of(clause)) || Key(head_of(clause)) != key) continue;
    if (clause.is_object()) {
      if (std::ranges::none_of(removed, std::bind_front(is_same_rule, clause)))
        placed.push_back({head_of(clause), clause, after_facts});
    } else if (const Position fact = sequence.find(without_annotations(clause)); fact != nowhere) {
      start = std::min(start, sequence[fact].order);
      after_facts = std::max(after_facts, sequence[fact].order + 1);
    }
  }
  for (Sequence::Entry& rule : placed) rule.order = std::max(rule.order, start);
  return placed;
}

void replace_rules(Agent& agent, const Term& head, const Program& old, const Program& current) {
  const Key key(head);
  const std::vector<Term> old_rules = rules_for(key, old);
  subscriptions::look_at(agent, key);
  const Sequence& sequence = agent.beliefs().edit(key, head);
  std::vector<Sequence::Entry> entries = place_rules(key, sequence, old_rules, current);
  std::vector<std::int64_t> orders;
  for (Cursor cursor(sequence); !cursor.done(); cursor.advance()) {
    orders.push_back(cursor.entry().order);
    if (std::ranges::none_of(old_rules, std::bind_front(is_same_rule, cursor.entry().payload)))
      entries.push_back(cursor.entry());
  }
  std::ranges::stable_sort(entries, {}, &Sequence::Entry::order);
  // With the same orders, a loop over the predicate goes on from where it is.
  orders.resize(entries.size());
  for (std::size_t index = 0; index < entries.size(); ++index) entries[index].order = orders[index];
  agent.beliefs().assign(key, head, std::move(entries));
  knowledge::note_new_rules(agent);
}

}  // namespace

const Plan* find_label_clash(Agent& agent, std::span<const Replacement> replacements) {
  absl::flat_hash_set<Word> leaving;
  std::vector<Term> coming;
  for (const auto& [old, current] : replacements) {
    const Remains remains = remains_of(*old, agent.plans());
    leaving.insert(remains.kept.begin(), remains.kept.end());
    std::ranges::copy(new_plans(*current, remains), std::back_inserter(coming));
  }
  for (const Term& code : coming) {
    const Plan& plan = plan_of(code);
    if (knowledge::is_made_up(plan.label())) continue;
    const auto differs = [&](const Term& other) {
      return !other.is_empty() && !is_same_plan(plan_of(other).source, plan.source);
    };
    const Term own = agent.plans().labelled(plan.label());
    if (!leaving.contains(own.word()) && differs(own)) return &plan;
    for (const Replacement& each : replacements) {
      if (differs(each.current->plans.labelled(plan.label()))) return &plan;
    }
  }
  return nullptr;
}

void replace_code(Agent& agent, const Program& old, const Program& current) {
  agent.plans().add_features(current.plans.features());
  replace_plans(agent, old, current);
  std::vector<Key> done;
  for (const Program* program : {&old, &current}) {
    for (const Term& clause : program->written_beliefs) {
      if (!clause.is_object() || std::ranges::count(done, Key(head_of(clause))) > 0) continue;
      done.emplace_back(head_of(clause));
      replace_rules(agent, head_of(clause), old, current);
    }
  }
  if (AgentExtras* extras = agent.extras()) extras->conditions.are_due = extras->polls_conditions();
}

}  // namespace conatus::engine
