#include "tools/dap/percept_preview.h"

#include <utility>

#include "runtime/agent/subscriptions.h"

namespace conatus::engine::dap {
namespace {

BeliefBase beliefs_with_unused_percepts(Agent& agent) {
  BeliefBase copy;
  for (const Sequence* sequence : agent.beliefs().sequences()) {
    for (Cursor each(*sequence); !each.done(); each.advance())
      copy.insert(Key(each.entry().head), each.entry().head, each.entry().payload, false);
  }
  for (const Term& percept : subscriptions::unused_percepts(agent)) {
    Fact fact = Fact::of(percept);
    copy.add(Key(fact.literal), fact, /*at_front=*/true);
  }
  return copy;
}

}  // namespace

PerceptPreview::PerceptPreview(Agent& agent) : agent_(&agent) {
  if (agent.host().offered_percepts.empty()) return;
  std::uint32_t& subscriptions = agent.more().subscriptions;
  own_beliefs_ = std::exchange(agent.beliefs(), beliefs_with_unused_percepts(agent));
  own_subscriptions_ = std::exchange(subscriptions, UINT32_MAX);
}

PerceptPreview::~PerceptPreview() {
  if (!own_beliefs_) return;
  agent_->beliefs() = std::move(*own_beliefs_);
  agent_->extras()->subscriptions = own_subscriptions_;
}

}  // namespace conatus::engine::dap
