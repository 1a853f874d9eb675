// How much memory an intention keeps, so that the one at fault can be found when it runs short.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>

#include "runtime/agent/intention.h"

namespace conatus::engine {

// For the intentions of one agent. A large term that several of them hold counts for the first.
class Scales {
 public:
  explicit Scales(std::uint64_t heavy) : heavy_(heavy) {}

  [[nodiscard]] bool is_heavy(const Intention& intention);

 private:
  // A part that occurs twice counts twice. It stops at `heavy_`.
  [[nodiscard]] std::uint64_t weight_of(const Term& term);

  std::uint64_t heavy_;
  absl::flat_hash_set<Word> weighed_;
};

}  // namespace conatus::engine
