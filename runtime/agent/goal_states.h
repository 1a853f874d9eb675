// Tells ^! plans and subscribers how goals get on: pending, executing, suspended and so on.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::goal_states {

// Whether anybody may want to hear of any goal.
[[nodiscard]] inline bool are_watched(Agent& agent) {
  return agent.plans().has_meta_plans() || agent.tells_goal_states();
}

// `goal` has its annotations. Other kinds of trigger than +! and +? have no states.
void note(Agent& agent, TriggerKind kind, const Term& goal, KnownName state,
          const Term& reason = {});
void note(Agent& agent, const Event& event, KnownName state, const Term& reason = {});
void note(Agent& agent, const Frame& frame, KnownName state, const Term& reason = {});
// Subscribers hear of every goal on the stack. As in Jason, ^! plans hear of only one: `goal`, or
// else the top one.
void note(Agent& agent, const Intention& intention, KnownName state, const Term& reason = {},
          const Frame* goal = nullptr);

// Puts the changes that a trace shows in the agent's output.
class Recorder final : public Subscriber {
 public:
  [[nodiscard]] bool wants_goal_states() const override { return true; }
  void after_goal_state(Agent& agent, TriggerKind kind, const Term& goal, KnownName state,
                        const Term& reason) override;
};

}  // namespace conatus::engine::goal_states
