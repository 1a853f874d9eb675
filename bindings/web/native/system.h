#pragma once

#include "conatus/system.h"

namespace conatus::web {

// Each System of JavaScript's has an instance of the program to itself.
[[nodiscard]] System& the_system();

}  // namespace conatus::web
