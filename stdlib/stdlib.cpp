#include "stdlib/stdlib.h"

#include "stdlib/artifacts/tools.h"
#include "stdlib/experiment/experiment.h"
#include "stdlib/knn/knn.h"
#include "stdlib/navigation/navigation.h"
#include "stdlib/outside/outside.h"
#include "stdlib/posture/posture.h"
#include "stdlib/seating/seating.h"
#include "stdlib/social/social.h"
#include "stdlib/space/space.h"
#include "stdlib/venue/world.h"

namespace conatus::stdlib {

void install(Library& library) {
  artifacts::install(library);
  experiment::install(library);
  knn::install(library);
  navigation::install(library);
  outside::install(library);
  posture::install(library);
  seating::install(library);
  social::install(library);
  space::install(library);
  world::install(library);
}

}  // namespace conatus::stdlib
