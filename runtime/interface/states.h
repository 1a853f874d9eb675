// The objects that actions keep for an agent or a system, one of each type.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <typeindex>

namespace conatus::engine {

class States {
 public:
  [[nodiscard]] void* find(const std::type_info& type, std::shared_ptr<void> (*create)()) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<void>& state = states_[type];
    if (!state) state = create();
    return state.get();
  }
  // `type` is a type_info's name.
  [[nodiscard]] bool has(std::string_view type) const {
    return std::ranges::any_of(states_,
                               [&](const auto& each) { return each.first.name() == type; });
  }

 private:
  std::recursive_mutex mutex_;
  std::map<std::type_index, std::shared_ptr<void>> states_;
};

}  // namespace conatus::engine
