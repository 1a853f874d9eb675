// The knn.* actions. docs/navigation.md says how to use them.
#pragma once

#include "conatus/library.h"

namespace conatus::knn {

void install(Library& library);

}  // namespace conatus::knn
