#include "stdlib/stdlib.h"

#include "stdlib/experiment/experiment.h"
#include "stdlib/outside/outside.h"
#include "stdlib/social/social.h"
#include "stdlib/world/world.h"

namespace conatus::stdlib {

void install(Library& library) {
  experiment::install(library);
  outside::install(library);
  social::install(library);
  world::install(library);
}

}  // namespace conatus::stdlib
