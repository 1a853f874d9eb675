#include "level.h"

#include <queue>
#include <set>
#include <utility>

namespace museum {

bool is_wall(Point point) {
  const auto [x, y] = point.tile();
  const bool is_on_map = x >= 0 && x < width && y >= 0 && y < height;
  return !is_on_map ||
         floor_plan.at(static_cast<std::size_t>(y))[static_cast<std::size_t>(x)] == '#';
}

double sight(Point from, Point direction, double range) {
  constexpr double stride = 0.05;
  double distance = 0;
  while (distance < range && !is_wall(from + (direction * distance))) distance += stride;
  return distance;
}

// Breadth first, from the far end.
Point next_tile(Point from, Point to) {
  const Point here = from.tile();
  if (here == to) return to;
  std::set<std::pair<double, double>> seen = {{to.x, to.y}};
  for (std::queue<Point> open({to}); !open.empty(); open.pop()) {
    for (const Point side : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
      const Point next = open.front() + side;
      if (next == here) return open.front();
      if (!is_wall(next) && seen.emplace(next.x, next.y).second) open.push(next);
    }
  }
  return here;
}

}  // namespace museum
