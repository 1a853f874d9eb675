// The arithmetic of the Social library. The model is that of Francisco Grimaldo, Miguel Lozano,
// Fernando Barber and Guillermo Vigueras, "Animating groups of Socially Intelligent Agents".
#pragma once

#include "conatus/library.h"

namespace conatus::social {

void install(Library& library);

}  // namespace conatus::social
