// The classes of artifact that come with CArtAgO, under its names.
#pragma once

#include "conatus/library.h"

namespace conatus::stdlib::artifacts {

inline constexpr const char* console_class = "cartago.tools.Console";
inline constexpr const char* tuple_space_class = "cartago.tools.TupleSpace";

void install(Library& library);

}  // namespace conatus::stdlib::artifacts
