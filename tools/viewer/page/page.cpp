#include "tools/viewer/page/page.h"

#include <string>

namespace conatus::engine::viewer {

std::string_view built_in_page() {
  static const std::string page = [] {
    std::string whole;
    for (const char* piece : {
#include "tools/page.inc"
         })
      whole += piece;
    return whole;
  }();
  return page;
}

}  // namespace conatus::engine::viewer
