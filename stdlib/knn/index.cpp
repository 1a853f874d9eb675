#include "stdlib/knn/index.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "runtime/math/elementary.h"
#include "stdlib/knn/angle.h"

namespace conatus::knn {
namespace {

constexpr std::size_t leaf_size = 24;

// How far apart two values are: for wrapped angles, the shorter way round.
double gap_between(Kind kind, double one, double other) {
  const double gap = std::abs(one - other);
  return kind == Kind::angular ? std::min(gap, 360 - gap) : gap;
}

template <typename Sine>
double cost_with(const Column& column, double gap, const Sine& sine_of) {
  if (column.kind == Kind::linear) return column.weight * gap;
  if (column.kind == Kind::categorical) return gap > 0 ? column.weight : 0;
  // (1 - cos x) / 2, in the form that keeps its precision for small angles.
  const double sine = sine_of(gap * (radians_per_degree / 2));
  return column.weight * (sine * sine);
}

double cost_of(const Column& column, double gap) {
  return cost_with(column, gap, [](double angle) { return math::sin(angle); });
}

// No more than the cost of this gap or of any wider one. The sine's series stops after a negative
// term, and starts just under 1 so that rounding cannot lift it above the library's sine.
double least_cost_of(const Column& column, double gap) {
  return cost_with(column, gap, [](double angle) {
    const double square = angle * angle;
    const double rest = (1.0 / 6) - (square * ((1.0 / 120) - (square * (1.0 / 5040))));
    return angle * (1 - 1e-12 - (square * rest));
  });
}

// Reorders `rows`, whose keys are not all equal, and gives how many are in the lower part. It
// cuts as near the middle as it can without parting equal keys, so categories come apart cleanly.
template <typename Key>
std::size_t split(std::span<std::size_t> rows, const Key& key_of) {
  const auto middle = rows.begin() + (std::ssize(rows) / 2);
  std::ranges::nth_element(rows, middle, {}, key_of);
  const double median = key_of(*middle);
  const auto first_equal =
      std::partition(rows.begin(), middle, [&](std::size_t row) { return key_of(row) < median; });
  const auto first_above =
      std::partition(middle, rows.end(), [&](std::size_t row) { return key_of(row) == median; });
  const bool cuts_above =
      first_equal == rows.begin() ||
      (first_above != rows.end() && first_above - middle < middle - first_equal);
  return static_cast<std::size_t>((cuts_above ? first_above : first_equal) - rows.begin());
}

}  // namespace

class Index::Search {
 public:
  Search(const Index& index, std::span<const double> query, std::size_t count, const Filter& allows)
      : index_(&index), query_(query.begin(), query.end()), count_(count), allows_(&allows) {
    index.wrap_angles(query_);
  }

  void consider(std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) {
      const double distance = distance_to(place);
      if (distance <= reach_) offer({distance, index_->rows_[place]});
    }
  }

  void descend(std::size_t number) {
    const Node& node = index_->nodes_[number];
    if (node.children == 0) return consider(node.begin, node.end);
    std::pair nearer(least_distance_to(node.children), node.children);
    std::pair farther(least_distance_to(node.children + 1), node.children + 1);
    if (farther < nearer) std::swap(nearer, farther);
    // A node that is just at the reach may hold an earlier row that ties.
    if (nearer.first <= reach_) descend(nearer.second);
    if (farther.first <= reach_) descend(farther.second);
  }

  [[nodiscard]] std::vector<Neighbour> finish() {
    std::ranges::sort_heap(best_, std::less());
    return std::move(best_);
  }

 private:
  void offer(const Neighbour& candidate) {
    if (*allows_ && !(*allows_)(candidate.row)) return;
    best_.push_back(candidate);
    std::ranges::push_heap(best_, std::less());
    if (best_.size() > count_) {
      std::ranges::pop_heap(best_, std::less());
      best_.pop_back();
    }
    if (!best_.empty() && best_.size() == count_) reach_ = best_.front().distance;
  }

  [[nodiscard]] double distance_to(std::size_t place) const {
    const double* values = &index_->values_[place * query_.size()];
    double sum = 0;
    for (std::size_t each = 0; each < query_.size(); ++each) {
      const Column& column = index_->columns_[each];
      if (std::isnan(query_[each])) continue;
      sum += cost_of(column, gap_between(column.kind, query_[each], values[each]));
    }
    return sum;
  }

  // Adds smaller terms than distance_to() in the same order, so it is a bound after rounding too.
  [[nodiscard]] double least_distance_to(std::size_t node) const {
    const Range* ranges = &index_->ranges_[node * query_.size()];
    double sum = 0;
    for (std::size_t each = 0; each < query_.size(); ++each) {
      const Column& column = index_->columns_[each];
      const double value = query_[each];
      const auto [least, most] = ranges[each];
      const bool is_outside = value < least || value > most;
      if (!is_outside) continue;
      // Round the circle, either end may be the nearer.
      sum += least_cost_of(column, std::min(gap_between(column.kind, value, least),
                                            gap_between(column.kind, value, most)));
    }
    return sum;
  }

  const Index* index_;
  std::vector<double> query_;
  std::size_t count_;
  const Filter* allows_;
  std::vector<Neighbour> best_;  // A heap, with the worst on top.
  double reach_ = std::numeric_limits<double>::infinity();
};

Index::Index(std::vector<Column> columns, std::vector<double> values)
    : columns_(std::move(columns)), rows_(values.size() / columns_.size()) {
  wrap_angles(values);
  std::iota(rows_.begin(), rows_.end(), 0);
  nodes_.push_back({0, rows_.size()});
  build(values, 0);
  values_ = std::move(values);
  order_values();
}

// In place, a cycle of the permutation at a time, since a copy would double the memory.
void Index::order_values() {
  const auto values_at = [&](std::size_t place) {
    return std::span(values_).subspan(place * columns_.size(), columns_.size());
  };
  std::vector<bool> is_placed(rows_.size());
  for (std::size_t start = 0; start < rows_.size(); ++start) {
    for (std::size_t place = start; !is_placed[place]; place = rows_[place]) {
      is_placed[place] = true;
      if (rows_[place] != start)
        std::ranges::swap_ranges(values_at(place), values_at(rows_[place]));
    }
  }
}

void Index::archive(Archive& state) {
  std::vector<double> values(values_.size());
  for (std::size_t place = 0; place < rows_.size(); ++place) {
    std::copy_n(&values_[place * columns_.size()], columns_.size(),
                &values[rows_[place] * columns_.size()]);
  }
  state(columns_, values);
  if (!state.is_restoring()) return;
  state.require(!columns_.empty() && values.size() % columns_.size() == 0 &&
                std::ranges::all_of(values, [](double each) { return std::isfinite(each); }));
  *this = Index(std::move(columns_), std::move(values));
}

std::size_t Index::bytes_per_row(std::size_t columns) {
  // Leaves are about two thirds full, and there are two nodes for each.
  const std::size_t of_nodes = (sizeof(Node) + (columns * sizeof(Range))) * 3 / leaf_size;
  return (columns * sizeof(double)) + sizeof(std::size_t) + of_nodes;
}

void Index::wrap_angles(std::span<double> values) const {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (columns_[column].kind != Kind::angular) continue;
    for (std::size_t place = column; place < values.size(); place += columns_.size())
      values[place] = wrap(values[place]);
  }
}

void Index::build(std::span<const double> values, std::size_t number) {
  const std::size_t begin = nodes_[number].begin;
  const std::size_t end = nodes_[number].end;
  ranges_.resize(nodes_.size() * columns_.size());
  const auto rows = std::span(rows_).subspan(begin, end - begin);
  if (rows.empty()) return;
  const auto key_for = [&](std::size_t column) {
    return [values, column, width = columns_.size()](std::size_t row) {
      return values[(row * width) + column];
    };
  };

  std::size_t widest = 0;
  double widest_cost = 0;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const auto key_of = key_for(column);
    const auto [lowest, highest] = std::ranges::minmax(rows, {}, key_of);
    ranges_[(number * columns_.size()) + column] = {key_of(lowest), key_of(highest)};
    const double extent = key_of(highest) - key_of(lowest);
    const bool is_angular = columns_[column].kind == Kind::angular;
    const double cost = cost_of(columns_[column], is_angular ? std::min(extent, 180.0) : extent);
    if (cost > widest_cost) std::tie(widest, widest_cost) = std::pair(column, cost);
  }
  if (rows.size() <= leaf_size || widest_cost == 0) return;

  const std::size_t middle = begin + split(rows, key_for(widest));
  const std::size_t children = nodes_[number].children = nodes_.size();
  nodes_.insert(nodes_.end(), {{begin, middle}, {middle, end}});
  build(values, children);
  build(values, children + 1);
}

std::vector<Neighbour> Index::nearest(std::span<const double> query, std::size_t count,
                                      const Filter& allows) const {
  Search search(*this, query, count, allows);
  search.descend(0);
  return search.finish();
}

std::vector<Neighbour> Index::scan(std::span<const double> query, std::size_t count,
                                   const Filter& allows) const {
  Search search(*this, query, count, allows);
  search.consider(0, rows_.size());
  return search.finish();
}

std::size_t vote(std::span<const Neighbour> neighbours,
                 const std::function<std::size_t(std::size_t row)>& label_of) {
  std::map<std::size_t, double> votes;
  // Scaled to the nearest, so that far neighbours' votes do not all round to 0.
  for (const Neighbour& each : neighbours)
    votes[label_of(each.row)] += math::exp(neighbours.front().distance - each.distance);
  return std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; })->first;
}

}  // namespace conatus::knn
