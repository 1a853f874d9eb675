// Puts an auction's bids in the order that breaks ties, and weighs them by favours.
#pragma once

#include "conatus/library.h"

namespace conatus::social {

void install_weighing(Library& library);

}  // namespace conatus::social
