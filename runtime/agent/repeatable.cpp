#include "runtime/agent/repeatable.h"

#include <algorithm>

#include "runtime/compile/formula_compiler.h"

namespace conatus::engine {
namespace {

const Action* action_called_by(const Agent& agent, const Term& term) {
  return is_internal_action(term) ? agent.library().find_action(functor_of(term).text()) : nullptr;
}

bool has_effect(const Agent& agent, const Term& term) {
  if (term.has_form(Form::function)) return function_of(term).has_effects;
  const Action* action = action_called_by(agent, term);
  return action != nullptr && action->touches != Touches::nothing;
}

// The argument that .findall or the like runs as a query. Null if `term` is no such call.
const Term* query_run_by(const Agent& agent, const Term& term) {
  if (term.has_form(Form::function))
    return function_of(term).takes_formula ? &term[first_function_argument] : nullptr;
  const Action* action = action_called_by(agent, term);
  if (action == nullptr || !gathers(*action, term)) return nullptr;
  const std::size_t index = action->gathering == Gathering::count ? 0 : 1;
  return index < arguments_of(term).size() ? &arguments_of(term)[index] : nullptr;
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
    // A variable in place of a formula may reach any rule.
    if (is_formula && is_unknown(part) && &part != &term) return false;
    if (has_effect(agent, part)) return false;
    const bool joins =
        part.has_form(Form::formula) && operator_of<Connective>(part) >= Connective::conjunction;
    if (part.is_compound() && !(part.is_pair() && part.is_ground())) {
      const Term* query = query_run_by(agent, part);
      for (const Term& inner : part.compound())
        pending.emplace_back(&inner, joins || &inner == query);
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
