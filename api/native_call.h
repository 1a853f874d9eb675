// Runs a user's action or function for an agent. Each call's signature leads to a Bound.
#pragma once

#include "runtime/action/call.h"

namespace conatus::engine {

bool run_native(Call& call);
Answers answer_natively(Call& call);
Term apply_native(Call& call);

}  // namespace conatus::engine
