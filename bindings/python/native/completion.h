// conatus.Completion
#pragma once

#include <functional>

#include "bindings/python/native/bridge.h"

namespace conatus::python {

struct CompletionReference {
  Completion completion;
  std::weak_ptr<Bridge> bridge;
};

// For the engine to call later, with no arguments.
[[nodiscard]] std::function<void()> deferred(Bridge& bridge, nb::handle function);

void define_completion(nb::module_& module);

}  // namespace conatus::python
