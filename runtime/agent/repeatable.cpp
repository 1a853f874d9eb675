#include "runtime/agent/repeatable.h"

#include <algorithm>

namespace conatus::engine {
namespace {

bool has_effect(const Agent& agent, const Term& term) {
  if (term.has_form(Form::function)) return function_of(term).has_effects;
  const Action* action =
      is_internal_action(term) ? agent.library().find_action(functor_of(term).text()) : nullptr;
  return action != nullptr && action->touches != Touches::nothing;
}

}  // namespace

bool is_repeatable(const Agent& agent, const Term& term) {
  std::vector<Key> seen;
  std::vector<std::pair<const Term*, bool>> pending = {{&term, true}};  // With: is it a formula?
  while (!pending.empty()) {
    const Term& part = pending.back().first->value();
    const bool is_formula = pending.back().second;
    pending.pop_back();
    meter::tick();
    if (is_formula && is_unknown(part) && &part != &term) return false;
    if (has_effect(agent, part)) return false;
    const bool joins =
        part.has_form(Form::formula) && operator_of<Connective>(part) >= Connective::conjunction;
    if (part.is_compound() && !(part.is_pair() && part.is_ground())) {
      for (const Term& inner : part.compound()) pending.emplace_back(&inner, joins);
    }
    if (!Key::exists_for(part) || std::ranges::count(seen, Key(part)) > 0) continue;
    const Sequence* sequence = agent.beliefs().find(seen.emplace_back(part));
    if (sequence == nullptr || !sequence->has_code()) continue;
    for (Cursor cursor(*sequence); !cursor.done(); cursor.advance()) {
      if (!cursor.entry().is_code()) continue;
      const Term& rule = rule_of(cursor.entry().payload).source;
      pending.emplace_back(&rule, false);
      if (rule.has_form(Form::rule) && is_unknown(rule[1])) return false;
    }
  }
  return true;
}

}  // namespace conatus::engine
