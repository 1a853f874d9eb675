// The semantic layer's environment, and the internal actions that ask about it.
#pragma once

#include "conatus/library.h"

namespace conatus::world {

void install(Library& library);

}  // namespace conatus::world
