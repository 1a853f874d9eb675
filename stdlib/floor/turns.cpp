#include "stdlib/floor/turns.h"

#include <ranges>

namespace conatus::world {
namespace {

// A leg passes no more of the mesh's turns than this, which bounds the work in a maze.
constexpr std::size_t most_skipped = 16;

Point direction(Point from, Point to) {
  const double span = std::max(distance(from, to), slack);
  return {(to.x - from.x) / span, (to.y - from.y) / span};
}

// At a corner that points inward, it falls inside the polygon.
Point outside_corner(const Polygon& polygon, std::size_t index, double clearance) {
  const std::size_t count = polygon.size();
  const Point corner = polygon[index];
  const Point one = direction(polygon[(index + count - 1) % count], corner);
  const Point other = direction(polygon[(index + 1) % count], corner);
  const Point outward = direction({}, {one.x + other.x, one.y + other.y});
  return {corner.x + (outward.x * clearance), corner.y + (outward.y * clearance)};
}

struct Turn {
  Point point;
  std::size_t step = 0;  // The point of the path that it is near.
  double penalty = 0;
  double cost = INFINITY;
  std::size_t previous = 0;
};

// They are in the order of the path, and its own are among them, so there is a way through.
Path cheapest_way(std::vector<Turn> turns, const FloorPlan& plan) {
  turns.front().cost = 0;
  for (std::size_t to = 1; to < turns.size(); ++to) {
    Turn& turn = turns[to];
    for (const std::size_t from : std::views::iota(std::size_t{0}, to) | std::views::reverse) {
      const Turn& earlier = turns[from];
      if (turn.step - earlier.step > most_skipped) break;
      const double cost = earlier.cost + distance(earlier.point, turn.point) + turn.penalty;
      if (cost <= turn.cost + slack && plan.is_clear(earlier.point, turn.point)) {
        turn.cost = cost;
        turn.previous = from;
      }
    }
  }
  if (std::isinf(turns.back().cost)) return {};
  Path path = {turns.back().point};
  for (std::size_t index = turns.size() - 1; index > 0; index = turns[index].previous)
    path.push_back(turns[turns[index].previous].point);
  std::ranges::reverse(path);
  return path;
}

}  // namespace

Path straightened(const Path& path, const FloorPlan& plan) {
  Path kept = {path.front()};
  for (std::size_t index = 1; index < path.size(); ++index) {
    while (kept.size() > 1 && plan.is_clear(kept[kept.size() - 2], path[index])) kept.pop_back();
    kept.push_back(path[index]);
  }
  return kept;
}

Path round_corners(const Path& path, const FloorPlan& plan, double clearance, double error) {
  const double range = (2 * clearance) + error;
  const double last_resort = length(path) + (4 * range);
  std::vector<Turn> turns = {{path.front()}};
  for (std::size_t step = 1; step + 1 < path.size(); ++step) {
    const auto first = std::ssize(turns);
    turns.push_back({path[step], step, last_resort});
    for (const Shape* shape : plan.solids_in(Box{path[step], path[step]}.grown(range))) {
      for (std::size_t index = 0; index < shape->corners.size(); ++index) {
        if (distance(shape->corners[index], path[step]) > range) continue;
        const Point turn = outside_corner(shape->corners, index, clearance);
        if (plan.is_open(turn)) turns.push_back({turn, step});
      }
    }
    std::ranges::stable_sort(turns | std::views::drop(first), {}, [&](const Turn& each) {
      return distance(path[step - 1], each.point);
    });
  }
  turns.push_back({path.back(), path.size() - 1});
  const Path way = cheapest_way(std::move(turns), plan);
  return way.empty() ? path : way;
}

}  // namespace conatus::world
