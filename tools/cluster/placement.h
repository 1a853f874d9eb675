// Which rank each new agent goes to.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "runtime/syntax/project.h"

namespace conatus::engine::cluster {

// A project's agents are cut into equal blocks in the order written, but for those that `at` pins.
// Later ones go to the rank that has fewest.
class Placement {
 public:
  explicit Placement(int ranks) : counts_(static_cast<std::size_t>(ranks)) {}

  void expect(const std::vector<syntax::AgentDeclaration>& declarations);
  [[nodiscard]] int next();
  void add(int rank) { ++counts_[static_cast<std::size_t>(rank)]; }
  void remove(int rank) { --counts_[static_cast<std::size_t>(rank)]; }
  // Of living agents.
  [[nodiscard]] std::uint64_t count(int rank) const {
    return counts_[static_cast<std::size_t>(rank)];
  }

 private:
  struct Group {
    std::uint32_t left;
    std::optional<int> pin;
  };

  std::vector<std::uint64_t> counts_;
  std::deque<Group> expected_;
  std::uint64_t unpinned_ = 0;
  std::uint64_t unpinned_placed_ = 0;
};

}  // namespace conatus::engine::cluster
