// On the game clock, the agents that wait for a turn. It is first come, first served, across
// frames.
#pragma once

#include <span>
#include <vector>

#include "runtime/agent/member.h"

namespace conatus::engine {

// Unlike a deque, it stops allocating once it has grown.
class TurnQueue {
 public:
  struct Entry {
    Member* agent = nullptr;
    Time since;
  };

  [[nodiscard]] bool empty() const { return first_ == entries_.size(); }
  [[nodiscard]] std::span<const Entry> waiting() const {
    return std::span(entries_).subspan(first_);
  }
  // Never if it is empty.
  [[nodiscard]] Time waits_since() const { return empty() ? never : entries_[first_].since; }

  void push(const Entry& entry) {
    if (entries_.size() == entries_.capacity() && first_ > entries_.size() / 2) drop_served();
    entries_.push_back(entry);
  }
  Entry pop() {
    const Entry entry = entries_[first_++];
    if (empty()) drop_served();
    return entry;
  }
  void remove_dead() {
    drop_served();
    std::erase_if(entries_, [](const Entry& each) { return each.agent->is_dead; });
  }

 private:
  void drop_served() {
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(first_));
    first_ = 0;
  }

  std::vector<Entry> entries_;
  std::size_t first_ = 0;
};

}  // namespace conatus::engine
