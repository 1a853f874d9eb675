// Environments in Python, and conatus.World.
#pragma once

#include <string>

#include "bindings/python/native/bridge.h"

namespace conatus::python {

struct WorldReference {
  std::weak_ptr<Bridge> bridge;
};

// `create` takes a World and the environment's arguments.
void declare_environment(const LibraryReference& library, const std::string& signature,
                         const std::string& help, const nb::callable& create);

void define_world(nb::module_& module);

}  // namespace conatus::python
