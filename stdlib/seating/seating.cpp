#include "stdlib/seating/seating.h"

namespace conatus::seating {

void install(Library& /*library*/) {}

}  // namespace conatus::seating
