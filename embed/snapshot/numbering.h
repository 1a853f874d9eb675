// Saves a pointer as a number.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "embed/snapshot/stream.h"

namespace conatus::engine::snapshot {

template <typename Item>
class Numbering {
 public:
  [[nodiscard]] const std::vector<Item*>& items() const { return items_; }
  [[nodiscard]] bool has(Item* item) const { return numbers_.contains(item); }
  void add(const Stream& state, Item* item) {
    items_.push_back(item);
    if (!state.is_restoring()) numbers_.emplace(item, items_.size());
  }
  void clear() {
    items_.clear();
    numbers_.clear();
  }

  // One that has not been added becomes null.
  void refer(Stream& state, Item*& item) const {
    const auto found = numbers_.find(item);
    const std::size_t number = state.pass(found != numbers_.end() ? found->second : 0);
    if (!state.is_restoring()) return;
    state.require(number <= items_.size());
    item = number != 0 ? items_[number - 1] : nullptr;
  }
  // The same, but `fields` saves or makes one that is new.
  void define(Stream& state, Item*& item, absl::FunctionRef<void()> fields) {
    if (!state.pass(!state.is_restoring() && item != nullptr && !has(item)))
      return refer(state, item);
    fields();
    add(state, item);
  }
  // The same for an item that stands on a chain of others, which `fields` gets from the far end.
  void define_chain(Stream& state, Item*& item, const auto& below,
                    absl::FunctionRef<Item*(Item*)> fields) {
    std::vector<Item*> chain;
    for (Item* each = item; !state.is_restoring() && each != nullptr && !has(each);
         each = each->*below)
      chain.push_back(each);
    for (std::size_t left = state.count(chain.size()); left > 0; --left)
      add(state, fields(state.is_restoring() ? nullptr : chain[left - 1]));
    refer(state, item);
  }

 private:
  std::vector<Item*> items_;
  absl::flat_hash_map<Item*, std::size_t> numbers_;
};

}  // namespace conatus::engine::snapshot
