// The one loop that runs instructions.
#pragma once

#include "runtime/vm/machine.h"

namespace conatus::engine::vm {

// Runs from `next` until `halt`. An error fails the condition, plan or goal that it is in; one that
// is in none of them is thrown.
void execute(Machine& machine, Next next);

}  // namespace conatus::engine::vm
