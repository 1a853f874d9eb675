// The parts of the standard library that are written on the public interface alone.
#pragma once

#include "conatus/library.h"

namespace conatus::stdlib {

void install(Library& library);

}  // namespace conatus::stdlib
