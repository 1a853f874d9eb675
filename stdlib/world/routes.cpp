#include "stdlib/world/routes.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <limits>

namespace conatus::world {
namespace {

// Positive if `point` is to the left of the line.
double side(Point first, Point second, Point point) {
  return ((second.x - first.x) * (point.y - first.y)) -
         ((second.y - first.y) * (point.x - first.x));
}

bool lies_on(Point first, Point second, Point point) {
  return distance(first, point) + distance(point, second) <= distance(first, second) + slack;
}

bool touch(Point from, Point to, Point start, Point end) {
  const double start_side = side(from, to, start);
  const double end_side = side(from, to, end);
  if (start_side * end_side > slack) return false;
  if (start_side * end_side < 0 && side(start, end, from) * side(start, end, to) < 0) return true;
  return lies_on(from, to, start) || lies_on(from, to, end) || lies_on(start, end, from) ||
         lies_on(start, end, to);
}

bool covers(const Polygon& polygon, Point point) {
  bool is_inside = false;
  Point start = polygon.back();
  for (const Point end : polygon) {
    if (lies_on(start, end, point)) return true;
    if ((start.y > point.y) != (end.y > point.y) &&
        (side(start, end, point) > 0) == (end.y > start.y))
      is_inside = !is_inside;
    start = end;
  }
  return is_inside;
}

Point direction(Point from, Point to) {
  const double span = std::max(distance(from, to), slack);
  return {(to.x - from.x) / span, (to.y - from.y) / span};
}

}  // namespace

Routes::Routes(std::vector<Polygon> obstacles, double clearance, std::optional<Box> room)
    : obstacles_(std::move(obstacles)), room_(room) {
  for (const Polygon& obstacle : obstacles_) add_corners(obstacle, clearance);
  connect_corners();
}

// At a corner that points inward the point falls inside the obstacle, and so is left out.
void Routes::add_corners(const Polygon& obstacle, double clearance) {
  const std::size_t count = obstacle.size();
  for (std::size_t index = 0; index < count; ++index) {
    const Point corner = obstacle[index];
    const Point one = direction(obstacle[(index + count - 1) % count], corner);
    const Point other = direction(obstacle[(index + 1) % count], corner);
    const Point outward = direction({}, {one.x + other.x, one.y + other.y});
    const Point turn = {corner.x + (outward.x * clearance), corner.y + (outward.y * clearance)};
    if (is_open(turn)) corners_.push_back(turn);
  }
}

void Routes::connect_corners() {
  using Sightlines =
      boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                            boost::property<boost::edge_weight_t, double>>;
  const std::size_t count = corners_.size();
  Sightlines graph(count);
  for (std::size_t one = 0; one < count; ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if (is_clear(corners_[one], corners_[other]))
        boost::add_edge(one, other, distance(corners_[one], corners_[other]), graph);
    }
  }
  distances_.assign(count, std::vector<double>(count));
  next_.assign(count, std::vector<std::size_t>(count));
  for (std::size_t goal = 0; goal < count; ++goal) {
    boost::dijkstra_shortest_paths_no_color_map(
        graph, goal,
        boost::predecessor_map(next_[goal].data()).distance_map(distances_[goal].data()));
  }
}

bool Routes::is_open(Point point) const {
  return (!room_ || room_->holds(point)) &&
         std::ranges::none_of(obstacles_, [&](const Polygon& each) { return covers(each, point); });
}

// Touching counts as blocked, so that no route slips between two obstacles that meet.
bool Routes::is_clear(Point from, Point to) const {
  for (const Polygon& obstacle : obstacles_) {
    Point start = obstacle.back();
    for (const Point end : obstacle) {
      if (touch(from, to, start, end)) return false;
      start = end;
    }
  }
  return true;
}

std::vector<std::size_t> Routes::corners_seen_from(Point point) const {
  std::vector<std::size_t> seen;
  for (std::size_t index = 0; index < corners_.size(); ++index) {
    if (is_clear(point, corners_[index])) seen.push_back(index);
  }
  return seen;
}

std::optional<Path> Routes::find(Point from, Point to) const {
  if (!is_open(to)) return std::nullopt;
  if (is_clear(from, to)) return Path{from, to};
  double shortest = std::numeric_limits<double>::max();
  std::optional<std::pair<std::size_t, std::size_t>> best;
  const std::vector<std::size_t> lasts = corners_seen_from(to);
  for (const std::size_t first : corners_seen_from(from)) {
    for (const std::size_t last : lasts) {
      const double total =
          distance(from, corners_[first]) + distances_[last][first] + distance(corners_[last], to);
      if (total >= shortest) continue;
      shortest = total;
      best = {first, last};
    }
  }
  if (!best) return std::nullopt;
  auto [corner, last] = *best;
  Path path = {from};
  for (; corner != last; corner = next_[last][corner]) path.push_back(corners_[corner]);
  path.insert(path.end(), {corners_[last], to});
  return path;
}

}  // namespace conatus::world
