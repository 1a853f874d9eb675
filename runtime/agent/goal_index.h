// Finds the intentions that may have a goal, in an agent that has many.
//
// Calls and returns cost it nothing. An intention is marked when it runs, and its goals are filed
// again only when somebody asks.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <vector>

#include "runtime/agent/intention.h"
#include "runtime/logic/store.h"

namespace conatus::engine {

class GoalIndex {
 public:
  // Its frames may change.
  void mark(Intention& intention);
  void forget(Intention& intention);
  // Oldest first. `pattern` has a key. `current` may be null, and is always among them if not.
  [[nodiscard]] std::vector<Intention*> find(const Term& pattern, Intention* current);

 private:
  void file(Intention& intention);

  Store goals_;  // Each payload is the address of an intention.
  absl::flat_hash_map<const Intention*, std::vector<std::pair<Key, Position>>> places_;
  absl::flat_hash_set<Intention*> marked_;
};

}  // namespace conatus::engine
