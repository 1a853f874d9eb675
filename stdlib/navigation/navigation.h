#pragma once

#include "conatus/library.h"

namespace conatus::navigation {

void install(Library& library);

}  // namespace conatus::navigation
