// Calls of internal actions and functions.
#pragma once

#include <cstddef>

#include "bindings/java/native/bridge.h"

namespace conatus::java {

// A class goes by its place in the manifest.
[[nodiscard]] bool execute(Bridge& bridge, std::size_t class_number, binding::Call& call);
[[nodiscard]] double evaluate(Bridge& bridge, std::size_t class_number, binding::Call& call);

}  // namespace conatus::java
