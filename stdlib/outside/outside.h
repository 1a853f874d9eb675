// Environments that live in another process. docs/protocol.md defines what they say.
#pragma once

#include "conatus/library.h"

namespace conatus::outside {

void install(Library& library);

}  // namespace conatus::outside
