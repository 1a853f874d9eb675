#pragma once

#include "conatus/library.h"

namespace conatus::posture {

void install(Library& library);

}  // namespace conatus::posture
