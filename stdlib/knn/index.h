// Exact nearest neighbours among rows of linear, angular and categorical values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "conatus/archive.h"

namespace conatus::knn {

// The distance between two rows is the sum, over the columns, of the weight times a difference.
enum class Kind : std::uint8_t {
  linear,       // |a - b|
  angular,      // (1 - cos(a - b)) / 2, in degrees
  categorical,  // 1 if the codes differ
};

struct Column {
  Kind kind = Kind::linear;
  double weight = 1;  // Not negative.

  void archive(Archive& state) {
    state(kind, weight);
    state.require(kind <= Kind::categorical && weight >= 0);
  }
};

// In a query, leaves its column out.
inline constexpr double any = std::numeric_limits<double>::quiet_NaN();

struct Neighbour {
  double distance = 0;
  std::size_t row = 0;

  // The earlier row wins a tie.
  auto operator<=>(const Neighbour&) const = default;
};

// Which rows a search may give. An empty one allows all.
using Filter = std::function<bool(std::size_t row)>;

// A k-d tree. The distance breaks the triangle inequality, so a metric tree would miss rows.
// It never changes, so any number of threads may search it.
class Index {
 public:
  // With no rows.
  Index() : Index({Column()}, {}) {}
  // There is at least one column. `values` holds finite numbers, row after row.
  Index(std::vector<Column> columns, std::vector<double> values);

  // Roughly, with its values.
  [[nodiscard]] static std::size_t bytes_per_row(std::size_t columns);

  [[nodiscard]] std::size_t row_count() const { return rows_.size(); }
  [[nodiscard]] std::size_t column_count() const { return columns_.size(); }

  // The `count` nearest rows, or all if there are fewer, the nearest first.
  [[nodiscard]] std::vector<Neighbour> nearest(std::span<const double> query, std::size_t count,
                                               const Filter& allows = {}) const;
  // The same without the tree, to check and time it against.
  [[nodiscard]] std::vector<Neighbour> scan(std::span<const double> query, std::size_t count,
                                            const Filter& allows = {}) const;

  // It saves the rows, and builds the tree again.
  void archive(Archive& state);

 private:
  class Search;

  struct Node {
    std::size_t begin = 0;  // Its part of `rows_`.
    std::size_t end = 0;
    std::size_t children = 0;  // The first of two, side by side for the cache. 0 in a leaf.
  };
  struct Range {
    double least = 0;
    double most = 0;
  };

  void wrap_angles(std::span<double> values) const;
  void build(std::span<const double> values, std::size_t number);
  void order_values();

  std::vector<Column> columns_;
  std::vector<std::size_t> rows_;  // Ordered so that each node's are together.
  std::vector<double> values_;     // In that order.
  std::vector<Node> nodes_;
  std::vector<Range> ranges_;  // For each node, one for each column.
};

// Each neighbour adds exp(-distance) to its row's label, and the lower label wins a tie. There is
// at least one neighbour, and the nearest comes first.
[[nodiscard]] std::size_t vote(std::span<const Neighbour> neighbours,
                               const std::function<std::size_t(std::size_t row)>& label_of);

}  // namespace conatus::knn
