// What a host does to an agent every frame: it replaces values, removes them, and drops goals.
#pragma once

#include <absl/container/inlined_vector.h>

#include "runtime/agent/agent.h"

namespace conatus::engine::updates {

// Whether a plan, a wait or a poll could notice a change of such beliefs.
[[nodiscard]] bool may_notice(Agent& agent, const Key& key);

// Puts a ground fact in the place of those that have its name, its source and its first `keys`
// arguments. The agent has started, and is not changed otherwise for as long as this lasts.
class NewValue {
 public:
  NewValue(Agent& agent, Fact fact, std::size_t keys);

  [[nodiscard]] bool changes_anything() const { return !is_there_ || !stale_.empty(); }
  // Does it only if nothing could notice. Then the agent needs no visit and no turn.
  [[nodiscard]] bool apply_unnoticed();
  // In a visit. An agent that has yet to hear of an older value hears only of this one.
  void apply();

 private:
  [[nodiscard]] bool has_same_keys(const Term& literal) const;
  // Gives whether the agent has yet to hear that it believes `old`.
  bool withdraw_news_of(const Term& old);

  Agent* agent_;
  Fact fact_;
  Key key_;
  Term source_;
  std::size_t keys_;
  absl::InlinedVector<Term, 2> stale_;
  bool is_there_ = false;
};

// These are in a visit, and give how many there were.
// Whatever their sources.
std::size_t remove_beliefs(Agent& agent, const Term& pattern);
// A belief that has other sources too keeps those.
std::size_t remove_percepts(Agent& agent, const Term& pattern);
// As .drop_desire, and also in the middle of a query.
std::size_t drop_goals(Agent& agent, const Term& pattern);

}  // namespace conatus::engine::updates
