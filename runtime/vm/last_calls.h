// Plans that end by starting each other, for ever, as the states of a character do.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::vm {

// Where frames only wait to end when the one above does, takes out the latest that has a newer one
// for the same event. So the stack stops growing, and still has each of the goals for its failure
// plans and for .intend.
void fold_last_calls(Agent& agent, Intention& intention);

}  // namespace conatus::engine::vm
