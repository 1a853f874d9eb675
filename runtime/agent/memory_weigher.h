// How much memory an intention keeps, so that the one at fault can be found.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>

#include "runtime/agent/event_queue.h"

namespace conatus::engine {

// For the intentions of one agent. A part that occurs twice in a term counts twice, but a large
// term that several frames hold counts only for the first.
class MemoryWeigher {
 public:
  explicit MemoryWeigher(std::uint64_t heavy) : heavy_(heavy) {}

  [[nodiscard]] bool is_heavy(const Intention& intention);
  [[nodiscard]] bool is_heavy(const Frame& frame) { return weight_of(frame) >= heavy_; }
  // Of all that it has weighed.
  [[nodiscard]] std::uint64_t total() const { return total_; }

 private:
  [[nodiscard]] std::uint64_t weight_of(const Frame& frame);
  // It stops at `heavy_`.
  [[nodiscard]] std::uint64_t weight_of(const Term& term);

  std::uint64_t heavy_;
  std::uint64_t total_ = 0;
  absl::flat_hash_set<Word> weighed_;
};

}  // namespace conatus::engine
