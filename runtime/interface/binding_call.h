// Runs an action or a function that a binding has declared.
#pragma once

#include "runtime/native/call.h"

namespace conatus::engine {

bool run_bound_action(Call& call);
Term apply_bound_function(Call& call);

}  // namespace conatus::engine
