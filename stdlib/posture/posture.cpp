#include "stdlib/posture/posture.h"

namespace conatus::posture {

void install(Library& /*library*/) {}

}  // namespace conatus::posture
