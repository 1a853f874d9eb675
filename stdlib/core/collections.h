// Sets, maps and queues: the mutable values.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/action/call.h"

namespace conatus::engine::core {

class Collection : public Object {
 public:
  [[nodiscard]] virtual std::size_t size() const = 0;
  // In order; for a map, each is [Key, Value].
  [[nodiscard]] virtual std::vector<Term> items() const = 0;
  [[nodiscard]] virtual bool contains(const Term& item) const = 0;
  [[nodiscard]] Term content() const override;
  // A list from which unpack_collection() makes the same collection, in any process.
  [[nodiscard]] virtual Term packed() const;
};

// Null for any other term.
[[nodiscard]] inline const Collection* collection_of(const Term& term) {
  return term.is_object() ? dynamic_cast<const Collection*>(&term.object()) : nullptr;
}

[[nodiscard]] Term unpack_collection(const Term& packed);

// Of an argument that is a list or a collection.
[[nodiscard]] std::vector<Term> items_of(const Call& call, std::size_t index);

}  // namespace conatus::engine::core
