// Grids, planes, networks, published values and ticks.
#pragma once

#include "conatus/library.h"

namespace conatus::space {

void install(Library& library);

}  // namespace conatus::space
