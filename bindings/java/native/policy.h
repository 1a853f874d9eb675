// An agent's own classes: its Agent, its architectures and its belief base.
#pragma once

#include <memory>

#include "bindings/java/native/bridge.h"

namespace conatus::java {

[[nodiscard]] std::unique_ptr<binding::AgentPolicy> make_java_policy(
    Bridge& bridge, const binding::AgentDescription& agent);

}  // namespace conatus::java
