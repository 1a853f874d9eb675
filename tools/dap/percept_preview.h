// Lets a query see the percepts that an agent has not used yet, without subscribing it to them.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/agent/agent.h"

namespace conatus::engine::dap {

// A subscription would change the run. So while this lives, the agent has a copy of its beliefs,
// with those percepts added. The query must have no effect, since the copy is thrown away.
class PerceptPreview {
 public:
  explicit PerceptPreview(Agent& agent);
  ~PerceptPreview();
  PerceptPreview(const PerceptPreview&) = delete;
  PerceptPreview& operator=(const PerceptPreview&) = delete;

 private:
  Agent* agent_;
  std::optional<BeliefBase> own_beliefs_;  // Empty if the environment offers no percepts.
  std::uint32_t own_subscriptions_ = 0;
};

}  // namespace conatus::engine::dap
