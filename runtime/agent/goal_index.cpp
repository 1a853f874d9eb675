#include "runtime/agent/goal_index.h"

#include <algorithm>

namespace conatus::engine {

void GoalIndex::mark(Intention& intention) {
  intention.is_indexed = false;
  marked_.insert(&intention);
}

void GoalIndex::forget(Intention& intention) {
  marked_.erase(&intention);
  if (const auto places = places_.extract(&intention)) {
    for (const auto& [key, position] : places.mapped()) goals_.erase(key, position);
  }
}

void GoalIndex::file(Intention& intention) {
  forget(intention);
  intention.is_indexed = true;
  for (const Frame* frame = intention.top.get(); frame != nullptr; frame = frame->caller) {
    if (!frame->is_intended_goal()) continue;
    // A variable that is bound later must not change the entry's hash, so a slot stands for it.
    const Term goal = frame->literal();
    std::vector<Term> arguments;
    for (const Term& each : arguments_of(goal))
      arguments.push_back(each.value().is_ground() ? each.value() : Term::slot(0, 0));
    const Key key(frame->goal);
    Term head = decorate(structure_of(functor_of(frame->goal), arguments),
                         namespace_of(frame->goal), false, Term::nil());
    places_[&intention].emplace_back(
        key, goals_.insert(key, std::move(head), Term::address(&intention), false));
  }
}

std::vector<Intention*> GoalIndex::find(const Term& pattern, Intention* current) {
  for (Intention* intention : std::exchange(marked_, {})) {
    meter::tick();
    intention != current ? file(*intention) : mark(*intention);
  }
  std::vector<Intention*> found;
  if (current != nullptr && current->state != Intention::State::ended) found.push_back(current);
  if (const Sequence* goals = goals_.find(Key(pattern))) {
    for (Cursor cursor(*goals, pattern); !cursor.done();)
      found.push_back(cursor.take().payload.target<Intention>());
  }
  std::ranges::sort(found, {}, &Intention::id);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace conatus::engine
