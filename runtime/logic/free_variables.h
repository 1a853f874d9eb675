// The unbound variables in the items that .findall and its like gather. As in Jason, those of the
// caller stay the caller's. Any others are new in each item.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/term/pattern.h"

namespace conatus::engine {

class FreeVariables {
 public:
  // For an item that is not ground, while its answer holds. `call` is the gathering, as a pattern.
  void note(std::size_t item, const Term& call, const Bindings& bindings);
  // Once the query's bindings are undone.
  void restore(std::span<Term> items, const Term& call, const Bindings& bindings) const;

 private:
  template <typename>
  friend struct Layout;

  // The query made a variable for one of the caller's empty slots.
  struct Link {
    Term variable;
    Term slot;
  };
  struct OpenItem {
    std::size_t index;
    std::vector<Link> links;
  };

  std::vector<OpenItem> open_items_;
};

}  // namespace conatus::engine
