// The navigation.* and knn.* actions. docs/navigation.md says how to use them.
#pragma once

#include "conatus/library.h"

namespace conatus::navigation {

void install(Library& library);

}  // namespace conatus::navigation
