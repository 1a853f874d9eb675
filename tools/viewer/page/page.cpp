#include "tools/viewer/page/page.h"

namespace conatus::engine::viewer {

std::string_view built_in_page() {
  return
#include "tools/page.inc"
      ;
}

}  // namespace conatus::engine::viewer
