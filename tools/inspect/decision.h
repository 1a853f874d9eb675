// Why each plan for an event was or was not chosen.
#pragma once

#include <string>
#include <vector>

#include "runtime/agent/rejection.h"
#include "tools/inspect/agent_access.h"
#include "tools/inspect/progress.h"

namespace conatus::engine::inspect {

struct Verdict {
  enum class Kind : std::uint8_t { rejected, chosen, not_tried };

  Kind kind = Kind::rejected;
  std::string plan;    // Its trigger and context.
  syntax::Span place;  // Of the part that decided.
  std::string reason;
  std::vector<Cause> causes;
};

struct Decision {
  Time time;
  std::string event;
  std::vector<Verdict> verdicts;             // In the order of trial.
  std::shared_ptr<const Progress> progress;  // Of the plan that was chosen, if one was.
};

// Just after the selection. `chosen` is null if no plan applied.
[[nodiscard]] Decision review(AgentAccess& agent_access, Agent& agent, TriggerKind kind,
                              const Term& literal, const Plan* chosen);

}  // namespace conatus::engine::inspect
