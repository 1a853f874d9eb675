// Points on the floor.
#pragma once

#include <cmath>
#include <vector>

#include "conatus/semantic_layer.h"

namespace conatus::world {

using Path = std::vector<Point>;

// Keeps a distance that is exactly at a limit from falling outside it by rounding.
inline constexpr double slack = 1e-9;
// No coordinate is larger, so that no length or time overflows.
inline constexpr double farthest = 1e7;

[[nodiscard]] inline double distance(Point from, Point to) {
  const double x = to.x - from.x;
  const double y = to.y - from.y;
  return std::sqrt((x * x) + (y * y));
}

[[nodiscard]] inline bool is_within(Point from, Point to, double limit) {
  return distance(from, to) <= limit + slack;
}

[[nodiscard]] inline Point between(Point from, Point to, double share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

[[nodiscard]] inline double length(const Path& path) {
  double total = 0;
  for (std::size_t index = 1; index < path.size(); ++index)
    total += distance(path[index - 1], path[index]);
  return total;
}

// The start of a path that is not empty.
[[nodiscard]] inline Path first_metres(const Path& path, double metres) {
  Path start = {path.front()};
  for (std::size_t index = 1; index < path.size() && metres > 0; ++index) {
    const double leg = distance(path[index - 1], path[index]);
    start.push_back(leg <= metres ? path[index]
                                  : between(path[index - 1], path[index], metres / leg));
    metres -= leg;
  }
  return start;
}

// Where that start ends.
[[nodiscard]] inline Point point_after(const Path& path, double metres) {
  std::size_t index = 1;
  for (; index < path.size() && metres > 0; ++index) {
    const double leg = distance(path[index - 1], path[index]);
    if (leg > metres) return between(path[index - 1], path[index], metres / leg);
    metres -= leg;
  }
  return path[index - 1];
}

[[nodiscard]] inline Value value_of(Point point) { return Value::list({point.x, point.y}); }

[[nodiscard]] inline Value value_of(const Path& path) {
  std::vector<Value> points;
  points.reserve(path.size());
  for (const Point point : path) points.push_back(value_of(point));
  return Value::list(std::move(points));
}

}  // namespace conatus::world
