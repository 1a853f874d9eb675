#include "stdlib/floor/spatial_index.h"

#include <absl/container/btree_set.h>
#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <absl/container/node_hash_map.h>

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <map>

namespace conatus::world {
namespace {

namespace geometry = boost::geometry;

using TreePoint = geometry::model::point<double, 2, geometry::cs::cartesian>;
using TreeBox = geometry::model::box<TreePoint>;
// Those that have one box share an entry, so that a crowd on one spot is one tie to break.
using Numbers = absl::btree_set<std::size_t>;
using Entry = std::pair<TreeBox, const Numbers*>;
using Entries = absl::InlinedVector<Entry, 16>;

TreePoint for_tree(Point point) { return {point.x, point.y}; }
TreeBox for_tree(const Box& box) { return {for_tree(box.least), for_tree(box.most)}; }

bool any_passes(std::span<const Entry> entries, SpatialIndex::Test test) {
  return std::ranges::any_of(
      entries, [&](const Entry& each) { return std::ranges::any_of(*each.second, test); });
}

}  // namespace

struct SpatialIndex::Tree {
  struct HaveSameNumbers {
    bool operator()(const Entry& one, const Entry& other) const {
      return one.second == other.second;
    }
  };

  geometry::index::rtree<Entry, geometry::index::quadratic<8>, geometry::index::indexable<Entry>,
                         HaveSameNumbers>
      entries;
  absl::flat_hash_map<std::size_t, Box> boxes;
  absl::node_hash_map<std::array<double, 4>, Numbers> by_box;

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
  tree_->boxes.emplace(number, box);
  Numbers& numbers = tree_->by_box[box.coordinates()];
  if (numbers.empty()) tree_->entries.insert({for_tree(box), &numbers});
  numbers.insert(number);
}

void SpatialIndex::remove(std::size_t number) {
  const auto old = tree_->boxes.extract(number);
  if (!old) return;
  const auto shared = tree_->by_box.find(old.mapped().coordinates());
  shared->second.erase(number);
  if (!shared->second.empty()) return;
  tree_->entries.remove(Entry(for_tree(old.mapped()), &shared->second));
  tree_->by_box.erase(shared);
}

bool SpatialIndex::empty() const { return tree_->boxes.empty(); }

std::vector<std::size_t> SpatialIndex::all_in(const Box& box) const {
  const Entries found = tree_->find(geometry::index::intersects(for_tree(box)));
  std::vector<std::size_t> all;
  all.reserve(found.size());
  for (const Entry& each : found) std::ranges::copy(*each.second, std::back_inserter(all));
  std::ranges::sort(all);
  return all;
}

bool SpatialIndex::any_in(const Box& box, Test test) const {
  return any_passes(tree_->find(geometry::index::intersects(for_tree(box))), test);
}

bool SpatialIndex::any_along(const Segment& segment, Test test) const {
  const geometry::model::segment<TreePoint> line(for_tree(segment.from), for_tree(segment.to));
  return any_passes(tree_->find(geometry::index::intersects(line)), test);
}

// Most searches end among the first few, so it asks for more only as it needs them.
void SpatialIndex::search_from(Point point, Test test) const {
  const auto gap = [&](const Entry& entry) {
    return geometry::comparable_distance(for_tree(point), entry.first);
  };
  std::size_t tried = 0;
  for (unsigned count = 8; tried < tree_->by_box.size(); count *= 4) {
    Entries found = tree_->find(geometry::index::nearest(for_tree(point), count));
    std::ranges::sort(found, {}, [&](const Entry& entry) {
      return std::pair(gap(entry), *entry.second->begin());
    });
    // The farthest may tie with some that the tree has left out.
    if (found.size() < tree_->by_box.size())
      found.erase(std::ranges::find(found, gap(found.back()), gap), found.end());
    if (any_passes(std::span(found).subspan(std::exchange(tried, found.size())), test)) return;
  }
}

void SpatialIndex::archive(Archive& state, Test is_valid) {
  std::map<std::size_t, Box> boxes(tree_->boxes.begin(), tree_->boxes.end());
  state(boxes);
  if (!state.is_restoring()) return;
  tree_ = std::make_unique<Tree>();
  for (const auto& [number, box] : boxes) {
    state.require(is_valid(number));
    put(number, box);
  }
}

}  // namespace conatus::world
