// Finds the failure plan for whatever went wrong.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::failures {

// The intention is running, and its top plan has failed.
void fail(Agent& agent, Intention& intention, std::unique_ptr<Failure> failure);
// For any goal of any intention.
void fail(Agent& agent, Intention& intention, Frame& goal, std::unique_ptr<Failure> failure);
// As .fail_goal does: the goal is no longer intended while its failure is handled.
void abandon(Agent& agent, Intention& intention, Frame& goal, std::unique_ptr<Failure> failure);
// For a goal that never got a plan, and is in no queue.
void fail_event(Agent& agent, Event& goal, std::unique_ptr<Failure> failure);
void fail_without_plan(Agent& agent, Event& event);
// No plan handles the failure. `unwanted` is its event, if that had plans and none applied.
void give_up(Agent& agent, Intention& intention, const Failure& failure, const Event* unwanted);

// Whether the library has plans for the event, or the plan in `scope` has sub-plans. It may be
// null.
[[nodiscard]] bool has_plans_in_scope(Agent& agent, TriggerKind kind, const Term& literal,
                                      Frame* scope);

}  // namespace conatus::engine::failures
