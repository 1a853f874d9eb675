// Gives each agent a small number, by which the spaces keep their data in arrays.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <vector>

#include "conatus/archive.h"

namespace conatus::space {

using Slot = std::uint32_t;
// For no agent, and for no cell.
inline constexpr std::uint32_t none = UINT32_MAX;

class Members {
 public:
  void add(std::uint64_t agent);
  // Its slot is not used again before recycle().
  void remove(Slot slot);
  void recycle();
  // It has published a value or taken a place, and so counts among `all`.
  void mark_present(Slot slot) {
    if (!is_present_[slot]) ++present_;
    is_present_[slot] = true;
  }

  [[nodiscard]] Slot slot_of(std::uint64_t agent) const {
    if (agent - 1 < agents_.size() && agents_[agent - 1] == agent) [[likely]]
      return static_cast<Slot>(agent - 1);  // As it is until agents are killed.
    const auto found = slots_.find(agent);
    if (found == slots_.end()) throw Error("this agent has been killed");
    return found->second;
  }
  // Zero for a free slot.
  [[nodiscard]] std::uint64_t agent_at(Slot slot) const { return agents_[slot]; }
  [[nodiscard]] bool is_present(Slot slot) const { return is_present_[slot]; }
  [[nodiscard]] std::size_t present() const { return present_; }
  // Every slot is below this.
  [[nodiscard]] Slot size() const { return static_cast<Slot>(agents_.size()); }

  void archive(Archive& state);

 private:
  std::vector<std::uint64_t> agents_;
  std::vector<bool> is_present_;
  std::vector<Slot> free_;
  std::vector<Slot> just_freed_;
  absl::flat_hash_map<std::uint64_t, Slot> slots_;
  std::size_t present_ = 0;
};

// A set of small numbers that is quick to add to and to empty.
class Marks {
 public:
  void add(std::uint32_t number) {
    if (number >= is_marked_.size()) is_marked_.resize((2 * std::size_t{number}) + 1);
    if (is_marked_[number] != 0) return;
    is_marked_[number] = 1;
    marked_.push_back(number);
  }
  [[nodiscard]] std::size_t size() const { return marked_.size(); }
  // In order.
  [[nodiscard]] std::vector<std::uint32_t> take();

 private:
  std::vector<std::uint8_t> is_marked_;
  std::vector<std::uint32_t> marked_;
};

}  // namespace conatus::space
