#pragma once

#include "conatus/library.h"

namespace conatus::seating {

void install(Library& library);

}  // namespace conatus::seating
