// Explains why a run cannot go on, and what it leaves behind.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/system/population.h"

namespace conatus::engine {

// The intentions that a run leaves behind.
struct Blocked {
  // A run that is cut short leaves many waiting, and of those only the stuck are worth naming.
  bool only_stuck = false;
  std::size_t most_shown = 0;
  std::size_t count = 0;
  std::vector<std::pair<std::uint64_t, syntax::Diagnostic>> first;  // With their agents' numbers.
};

// Adds those of the local agents.
void find_blocked(const Population& population, Blocked& blocked);
void report_blocked(Blocked blocked, Observer& observer);

[[nodiscard]] syntax::Diagnostic explain_lack_of_memory(const Population& population,
                                                        const Limits& limits);
[[nodiscard]] syntax::Diagnostic explain_endless_instant(const Member& busiest, Time now,
                                                         const Limits& limits);
// `waiter` has the next timer, and may be null.
[[nodiscard]] syntax::Diagnostic explain_end_of_clock(Member* waiter);

}  // namespace conatus::engine
