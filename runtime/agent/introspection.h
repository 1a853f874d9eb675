// An agent's goals, intentions and plans, found by pattern and shown as terms.
#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "runtime/agent/agent.h"

namespace conatus::engine {

// Accept the other ways to write one, such as a string. They throw TermError on anything else.
[[nodiscard]] Term to_trigger(Agent& agent, const Term& term);
[[nodiscard]] Term to_plan(Agent& agent, const Term& term);

[[nodiscard]] Term plan_term(const Plan& plan);
// The plans whose trigger unifies with this one, as terms.
[[nodiscard]] std::vector<Term> relevant_plans(Agent& agent, const Term& trigger);
[[nodiscard]] Term without_own_source(const Term& literal);

// A frame's or an event's goal with its annotations, sharing no variables with it.
[[nodiscard]] Term goal_of(const Frame& frame);
[[nodiscard]] Term goal_of(const Event& event);
// By name and arity alone.
[[nodiscard]] inline bool may_fit(const Term& pattern, const Term& literal) {
  return !Key::exists_for(pattern) || Key(pattern) == Key(literal);
}
// The lowest frame of the intention whose goal fits, or null. Binds nothing.
[[nodiscard]] Frame* outermost_goal(const Intention& intention, const Term& pattern);

// Those of .at.
[[nodiscard]] std::vector<const Event*> scheduled_events(const Agent& agent);

// These call `visit` on each match, which may end any intention or event. `pattern` stays unbound.
void for_intentions_with(Agent& agent, const Term& pattern,
                         absl::FunctionRef<void(Intention&, Frame&)> visit);
void for_events_with(Agent& agent, const Term& pattern, absl::FunctionRef<void(Event&)> visit);
// Gives how many events and intentions it has dropped.
std::size_t drop_desires(Agent& agent, const Term& pattern);

// [map(Variable,Value)...]
[[nodiscard]] Term bindings_term(const Frame& frame);
// The same with `variables`, which has one for each slot, or gains it.
[[nodiscard]] Term bindings_term(const Frame& frame, const Bindings& variables);
[[nodiscard]] Term reason_for_waiting(const Intention& intention);

}  // namespace conatus::engine
