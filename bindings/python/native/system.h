// What conatus.System wraps.
#pragma once

#include "bindings/python/native/handle.h"

namespace conatus::python {

void define_system(nb::module_& module);

}  // namespace conatus::python
