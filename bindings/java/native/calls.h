// Calls of internal actions and functions.
#pragma once

#include <string>

#include "bindings/java/native/bridge.h"

namespace conatus::java {

[[nodiscard]] bool execute(Bridge& bridge, const std::string& class_name, binding::Call& call);
[[nodiscard]] double evaluate(Bridge& bridge, const std::string& class_name, binding::Call& call);

}  // namespace conatus::java
