#include "stdlib/space/members.h"

#include <algorithm>
#include <utility>

namespace conatus::space {

void Members::add(std::uint64_t agent) {
  if (free_.empty()) {
    free_.push_back(size());
    agents_.emplace_back();
    is_present_.push_back(false);
  }
  agents_[free_.back()] = agent;
  slots_[agent] = free_.back();
  free_.pop_back();
}

void Members::remove(Slot slot) {
  slots_.erase(std::exchange(agents_[slot], 0));
  if (is_present_[slot]) --present_;
  is_present_[slot] = false;
  just_freed_.push_back(slot);
}

void Members::recycle() {
  free_.insert(free_.end(), just_freed_.begin(), just_freed_.end());
  just_freed_.clear();
}

void Members::archive(Archive& state) {
  state(agents_, is_present_, free_, just_freed_);
  if (!state.is_restoring()) return;
  const auto is_free = [&](Slot slot) { return slot < size() && agents_[slot] == 0; };
  state.require(is_present_.size() == agents_.size() && std::ranges::all_of(free_, is_free) &&
                std::ranges::all_of(just_freed_, is_free));
  slots_.clear();
  present_ = 0;
  for (Slot slot = 0; slot < size(); ++slot) {
    if (agents_[slot] != 0) state.require(slots_.emplace(agents_[slot], slot).second);
    if (is_present_[slot]) ++present_;
  }
}

std::vector<std::uint32_t> Marks::take() {
  // Reading the flags in order is quicker than sorting, unless few are set.
  constexpr std::size_t flags_per_comparison = 32;
  if (marked_.size() * flags_per_comparison < is_marked_.size()) {
    std::ranges::sort(marked_);
  } else {
    marked_.clear();
    for (std::uint32_t number = 0; number < is_marked_.size(); ++number) {
      if (is_marked_[number] != 0) marked_.push_back(number);
    }
  }
  for (const std::uint32_t number : marked_) is_marked_[number] = 0;
  return std::exchange(marked_, {});
}

}  // namespace conatus::space
