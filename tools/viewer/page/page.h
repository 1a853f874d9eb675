#pragma once

#include <string_view>

namespace conatus::engine::viewer {

// Empty if the program was built without the viewer.
[[nodiscard]] std::string_view built_in_page();

}  // namespace conatus::engine::viewer
