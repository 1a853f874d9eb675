// The actions seating.party.*, with which agents/seating.asl moves its agent through a visit.
#pragma once

#include "conatus/library.h"

namespace conatus::seating {

void install_party_actions(Library& library);

}  // namespace conatus::seating
