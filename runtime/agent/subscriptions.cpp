#include "runtime/agent/subscriptions.h"

#include <algorithm>

#include "runtime/agent/events.h"

namespace conatus::engine::subscriptions {
namespace {

bool has_subscribed(const Agent& agent, std::size_t offer) {
  return agent.extras() != nullptr && (agent.extras()->subscriptions >> offer & 1U) != 0;
}

bool subscribe(Agent& agent, std::size_t offer, bool is_news) {
  if (has_subscribed(agent, offer)) return false;
  // A limit must not leave it with half of them.
  const meter::Scope unpaid(meter::limits());
  agent.more().subscriptions |= 1U << offer;
  const Key key = agent.host().offered_percepts[offer];
  for (const Term& percept : agent.host().fetch_percepts(agent, offer, true)) {
    Fact fact = Fact::perceived(percept);
    if (agent.beliefs().add(key, fact, true) && is_news)
      events::raise_belief(agent, TriggerKind::belief_added, key, std::move(fact));
  }
  return true;
}

}  // namespace

bool add(Agent& agent, const Key& key) {
  const std::vector<Key>& offered = agent.host().offered_percepts;
  const auto found = std::ranges::find(offered, key);
  return found != offered.end() &&
         subscribe(agent, static_cast<std::size_t>(found - offered.begin()), false);
}

void look_at(Agent& agent, const Term& pattern) {
  if (Key::exists_for(pattern)) return static_cast<void>(look_at(agent, Key(pattern)));
  const std::vector<Key>& offered = agent.host().offered_percepts;
  for (std::size_t offer = 0; offer < offered.size(); ++offer) {
    if (!is_literal(pattern) ||
        offered[offer].in_any_namespace() == Key(core_of(pattern)).in_any_namespace())
      subscribe(agent, offer, false);
  }
}

void add_wanted(Agent& agent, bool are_news) {
  const std::vector<Key>& offered = agent.host().offered_percepts;
  for (std::size_t offer = 0; offer < offered.size(); ++offer) {
    const Key& key = offered[offer];
    if (may_want_event(agent.plans(), TriggerKind::belief_added, key) ||
        may_want_event(agent.plans(), TriggerKind::belief_removed, key) ||
        agent.beliefs().find(key) != nullptr)
      subscribe(agent, offer, are_news);
  }
}

std::vector<Term> unused_percepts(Agent& agent) {
  std::vector<Term> all;
  for (std::size_t offer = 0; offer < agent.host().offered_percepts.size(); ++offer) {
    if (has_subscribed(agent, offer)) continue;
    for (const Term& percept : agent.host().fetch_percepts(agent, offer, false))
      all.push_back(Fact::perceived(percept).whole());
  }
  return all;
}

}  // namespace conatus::engine::subscriptions
