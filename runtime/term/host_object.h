// An object of a host's or a binding's, which agents can only hold, compare and pass on.
#pragma once

#include <string>

#include "runtime/term/term.h"

namespace conatus::engine {

class HostObject : public Object {
 public:
  [[nodiscard]] std::string_view type() const final { return "object"; }
  // As it is printed.
  [[nodiscard]] virtual std::string text() const = 0;
};

}  // namespace conatus::engine
