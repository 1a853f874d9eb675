// Tells whether an agent has run or been changed, without a look at the agent's own memory.
#pragma once

#include <array>
#include <cstdint>

namespace conatus::engine {

// By agents' numbers. Several share a count, so it may move on when an agent has not changed.
class ChangeCounts {
 public:
  [[nodiscard]] std::uint32_t of(std::uint64_t agent) const { return counts_[agent % size]; }
  void add(std::uint64_t agent) { ++counts_[agent % size]; }

 private:
  static constexpr std::size_t size = 1U << 16U;

  std::array<std::uint32_t, size> counts_{};
};

}  // namespace conatus::engine
