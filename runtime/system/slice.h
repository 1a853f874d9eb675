// A part of a run, which never sleeps, and how much work it may do.
#pragma once

#include <chrono>
#include <cstdint>

#include "runtime/agent/time.h"

namespace conatus::engine {

using WallClock = std::chrono::steady_clock;

struct Slice {
  Time length;
  std::uint64_t budget = UINT64_MAX;  // In cycles.
  WallClock::time_point deadline = WallClock::time_point::max();
};

// A slice's budget, as a mark on some count of work.
class Budget {
 public:
  Budget() = default;
  Budget(const Slice& slice, std::uint64_t work)
      : most_work_(slice.budget < UINT64_MAX - work ? work + slice.budget : UINT64_MAX),
        deadline_(slice.deadline) {}

  [[nodiscard]] bool is_limited() const { return most_work_ != UINT64_MAX || has_deadline(); }
  [[nodiscard]] bool is_spent(std::uint64_t work) const {
    return work >= most_work_ || (has_deadline() && WallClock::now() >= deadline_);
  }

 private:
  [[nodiscard]] bool has_deadline() const { return deadline_ != WallClock::time_point::max(); }

  std::uint64_t most_work_ = UINT64_MAX;
  WallClock::time_point deadline_ = WallClock::time_point::max();
};

}  // namespace conatus::engine
