// Puts Python's objects in a snapshot.
#pragma once

#include "bindings/python/native/handle.h"

namespace conatus::python {

// Saves `object` and gives it, or else gives the one that was saved. Objects that share parts in
// one snapshot do so again afterwards. It needs the interpreter lock.
nb::object pass_object(Archive& state, nb::handle object);

}  // namespace conatus::python
