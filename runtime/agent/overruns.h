// Notices that a limit is passed, and fails the goal that passed it and no other.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::overruns {

// For steps that the meter has counted. It throws if the formula has taken too many.
void pay(Agent& agent, std::int64_t steps);
[[nodiscard]] std::int64_t steps_of_formula(const Worker& worker);
void begin_effort(Worker& worker, std::int64_t steps_so_far);
void require_room_for_intentions(const Agent& agent, std::size_t count);
void fail_too_deep(Agent& agent, Intention& intention);

// These four are for catch blocks, and throw again whatever is not about a limit.
[[nodiscard]] std::unique_ptr<Failure> current_failure(Agent& agent);
void fail_step(Agent& agent, Intention& intention);
void fail_selection(Agent& agent, Event& event);
// The last resort, for a limit that is passed between formulas.
void recover(Agent& agent);

// Gives whether the run can go on.
bool relieve_memory(Agent& agent);
void fail_holders_of_huge_terms(Agent& agent);

}  // namespace conatus::engine::overruns
