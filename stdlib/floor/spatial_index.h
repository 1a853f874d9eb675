// Finds numbered things by where they are.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <memory>
#include <vector>

#include "stdlib/floor/geometry.h"

namespace conatus::world {

// Its answers depend only on what it holds, and not on how that came to be there.
class SpatialIndex {
 public:
  using Test = absl::FunctionRef<bool(std::size_t)>;

  SpatialIndex();
  SpatialIndex(const SpatialIndex&) = delete;
  SpatialIndex& operator=(const SpatialIndex&) = delete;
  ~SpatialIndex();

  // It moves one that is there already.
  void put(std::size_t number, const Box& box);
  void put(std::size_t number, Point point) { put(number, {point, point}); }
  void remove(std::size_t number);
  [[nodiscard]] bool empty() const;

  // The lowest number first.
  [[nodiscard]] std::vector<std::size_t> all_in(const Box& box) const;
  // These give whether any passes the test, and stop at the first. The test changes no index.
  [[nodiscard]] bool any_in(const Box& box, Test test) const;
  [[nodiscard]] bool any_along(const Segment& segment, Test test) const;
  // The nearest first, until one passes.
  void search_from(Point point, Test test) const;

  // Each restored number has to pass the test.
  void archive(Archive& state, Test is_valid);

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace conatus::world
