#include "stdlib/stdlib.h"

#include "stdlib/experiment/experiment.h"
#include "stdlib/outside/outside.h"

namespace conatus::stdlib {

void install(Library& library) {
  experiment::install(library);
  outside::install(library);
}

}  // namespace conatus::stdlib
