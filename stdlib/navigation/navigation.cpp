#include "stdlib/navigation/navigation.h"

namespace conatus::navigation {

void install(Library& /*library*/) {}

}  // namespace conatus::navigation
