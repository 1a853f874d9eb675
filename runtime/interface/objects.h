// The host's objects, as terms.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

#include "conatus/value.h"
#include "runtime/term/term.h"

namespace conatus::engine {

// Numbers each object while agents hold it, so that comparing two never depends on an address.
class Objects {
 public:
  // An object and its first member share an address.
  using Identity = std::pair<const void*, std::type_index>;

  // Stands for an object of rank 0's, and takes its number.
  struct Foreign {
    std::uint64_t number;
    std::uint64_t loan;
  };

  // So that no two ranks give out the same number. Before any object is wrapped.
  void number_after(std::uint64_t number) { table_->last_number = number; }
  // Safe on any thread.
  [[nodiscard]] Term wrap(const Value& object, const Identity& identity);
  // For a snapshot. Numbers are given out again from the last one.
  [[nodiscard]] std::uint64_t last_number() const { return table_->last_number; }
  void forget() { table_ = std::make_shared<Table>(); }
  // Null for the runtime's own objects.
  [[nodiscard]] static const Value* unwrap(const Term& term);

 private:
  struct Entry;
  class Holder;
  struct Table {
    std::mutex mutex;
    std::map<Identity, std::weak_ptr<Entry>> entries;
    std::uint64_t last_number = 0;
  };

  std::shared_ptr<Table> table_ = std::make_shared<Table>();
};

}  // namespace conatus::engine
