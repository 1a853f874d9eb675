// What the actions of a grid and of its layers share.
#pragma once

#include "stdlib/space/model.h"

namespace conatus::space {

// For all, here, adjacent or adjacent(Radius). Throws Error.
[[nodiscard]] std::vector<Cell> selected_cells(Model& model, const Context& caller, View where);

}  // namespace conatus::space
