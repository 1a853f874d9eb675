#include "stdlib/floor/spatial_index.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace conatus::world {
namespace {

namespace geometry = boost::geometry;

using TreePoint = geometry::model::point<double, 2, geometry::cs::cartesian>;
using TreeBox = geometry::model::box<TreePoint>;
using Entry = std::pair<TreeBox, std::size_t>;
using Entries = absl::InlinedVector<Entry, 16>;

TreePoint for_tree(Point point) { return {point.x, point.y}; }
TreeBox for_tree(const Box& box) { return {for_tree(box.least), for_tree(box.most)}; }

}  // namespace

struct SpatialIndex::Tree {
  struct HaveOneNumber {
    bool operator()(const Entry& one, const Entry& other) const {
      return one.second == other.second;
    }
  };

  geometry::index::rtree<Entry, geometry::index::quadratic<8>, geometry::index::indexable<Entry>,
                         HaveOneNumber>
      entries;
  absl::flat_hash_map<std::size_t, TreeBox> boxes;

  [[nodiscard]] Entries find(const auto& predicate) const {
    Entries found;
    entries.query(predicate, std::back_inserter(found));
    return found;
  }
};

SpatialIndex::SpatialIndex() : tree_(std::make_unique<Tree>()) {}
SpatialIndex::~SpatialIndex() = default;

void SpatialIndex::put(std::size_t number, const Box& box) {
  remove(number);
  tree_->boxes.emplace(number, for_tree(box));
  tree_->entries.insert({for_tree(box), number});
}

void SpatialIndex::remove(std::size_t number) {
  if (const auto old = tree_->boxes.extract(number))
    tree_->entries.remove(Entry(old.mapped(), number));
}

bool SpatialIndex::empty() const { return tree_->boxes.empty(); }

std::vector<std::size_t> SpatialIndex::all_in(const Box& box) const {
  const Entries found = tree_->find(geometry::index::intersects(for_tree(box)));
  std::vector<std::size_t> numbers(found.size());
  std::ranges::transform(found, numbers.begin(), &Entry::second);
  return numbers;
}

bool SpatialIndex::any_in(const Box& box, Test test) const {
  return std::ranges::any_of(tree_->find(geometry::index::intersects(for_tree(box))), test,
                             &Entry::second);
}

bool SpatialIndex::any_along(const Segment& segment, Test test) const {
  const geometry::model::segment<TreePoint> line(for_tree(segment.from), for_tree(segment.to));
  return std::ranges::any_of(tree_->find(geometry::index::intersects(line)), test, &Entry::second);
}

// Most searches end among the first few, so it asks for more only as it needs them.
void SpatialIndex::search_from(Point point, Test test) const {
  const auto rank = [&](const Entry& entry) {
    return std::pair(geometry::comparable_distance(for_tree(point), entry.first), entry.second);
  };
  absl::flat_hash_set<std::size_t> tried;
  for (unsigned count = 8; tried.size() < tree_->boxes.size(); count *= 4) {
    Entries found = tree_->find(geometry::index::nearest(for_tree(point), count));
    std::ranges::sort(found, {}, rank);
    for (const auto& [box, number] : found) {
      if (tried.insert(number).second && test(number)) return;
    }
  }
}

}  // namespace conatus::world
