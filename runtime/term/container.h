#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>

#include "runtime/term/term.h"

namespace conatus::engine {

// An object whose terms can be seen where they lie, since there may be no room for its content().
class Container : public Object {
 public:
  [[nodiscard]] Container* as_container() final { return this; }
  [[nodiscard]] virtual std::size_t size() const = 0;
  virtual void for_each_term(absl::FunctionRef<void(const Term&)> visit) const = 0;
};

}  // namespace conatus::engine
