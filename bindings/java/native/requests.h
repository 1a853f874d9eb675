// What Java may ask of the system.
#pragma once

#include "conatus/value.h"

namespace conatus::java {

class Bridge;

// Throws Error.
[[nodiscard]] Value carry_out(Bridge& bridge, const Value& request);

}  // namespace conatus::java
