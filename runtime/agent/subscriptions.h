// An agent gets the percepts that the environment offers only once it can use them.
#pragma once

#include <vector>

#include "runtime/agent/agent.h"

namespace conatus::engine::subscriptions {

// Gives whether the agent has only now subscribed.
bool add(Agent& agent, const Key& key);

// Before the agent reads or changes its beliefs of that key.
[[gnu::always_inline]] inline bool look_at(Agent& agent, const Key& key) {
  return !agent.host().offered_percepts.empty() && add(agent, key);
}
// The same for a literal, or for a variable that could stand for any.
void look_at(Agent& agent, const Term& pattern);

[[nodiscard, gnu::always_inline]] inline const Sequence* find_beliefs(Agent& agent,
                                                                      const Key& key) {
  const Sequence* found = agent.beliefs().find(key);
  return found == nullptr && look_at(agent, key) ? agent.beliefs().find(key) : found;
}

// To those that its plans react to, or that it has beliefs of. In its first turn they are news.
void add_wanted(Agent& agent, bool are_news);

// What it has not subscribed to, for a tool that must not change the run.
[[nodiscard]] std::vector<Term> unused_percepts(Agent& agent);

}  // namespace conatus::engine::subscriptions
