// Declares Python's functions and classes in a library.
#pragma once

#include "bindings/python/native/handle.h"

namespace conatus::python {

void define_library(nb::module_& module);

}  // namespace conatus::python
