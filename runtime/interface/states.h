// The objects that actions keep for an agent or a system, one of each type.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <typeindex>

#include "runtime/agent/agent.h"

namespace conatus::engine {

class States {
 public:
  [[nodiscard]] void* find(const std::type_info& type, std::shared_ptr<void> (*create)()) {
    const std::scoped_lock lock(mutex_);
    auto found = states_.find(type);
    if (found == states_.end()) found = states_.emplace(type, Entry{&type, create()}).first;
    return found->second.object.get();
  }
  // `type` is a type_info's name.
  [[nodiscard]] bool has(std::string_view type) const {
    return std::ranges::any_of(states_,
                               [&](const auto& each) { return each.first.name() == type; });
  }

 private:
  template <typename>
  friend struct Layout;

  struct Entry {
    const std::type_info* type = nullptr;
    std::shared_ptr<void> object;
  };

  std::recursive_mutex mutex_;
  std::map<std::type_index, Entry> states_;
};

// What AgentExtras::native_state holds.
struct OwnStates final : Object {
  States states;
  std::vector<std::string> elsewhere;  // The types of those that rank 0 keeps.

  [[nodiscard]] std::string_view type() const override { return "states"; }
  [[nodiscard]] Term content() const override { return Term::nil(); }
  [[nodiscard]] Term detached() const override { return Term::nil(); }
};

[[nodiscard]] inline OwnStates& states_of(Agent& agent) {
  Term& own = agent.more().native_state;
  if (own.is_empty()) own = Term::object(new OwnStates);
  return static_cast<OwnStates&>(own.object());
}

}  // namespace conatus::engine
