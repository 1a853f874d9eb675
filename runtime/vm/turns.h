// How long an agent's turn lasts, and when it needs the next. The agent has its worker.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::vm {

// These two are for an agent that has extras or a poll search, is still busy, or has to think.
// Gives whether it may run, as opposed to being held, or in the middle of a cycle's think time.
bool begin_unusual_turn(Agent& agent, Time now);
Member::Status end_unusual_turn(Agent& agent, bool is_busy);

// Between a cycle's selection and its formula.
void watch_loops(Agent& agent);

}  // namespace conatus::engine::vm
