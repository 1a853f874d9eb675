// Points and shapes on the floor.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "conatus/semantic_layer.h"
#include "runtime/math/elementary.h"

namespace conatus {

inline void archive(Archive& state, Point& point) {
  state(point.x, point.y);
  state.require(std::isfinite(point.x) && std::isfinite(point.y));
}

}  // namespace conatus

namespace conatus::world {

using Path = std::vector<Point>;
using Polygon = std::vector<Point>;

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

// That far from `from`, at an angle in radians from +x.
[[nodiscard]] inline Point ahead_of(Point from, double angle, double metres) {
  return {from.x + (metres * math::cos(angle)), from.y + (metres * math::sin(angle))};
}

[[nodiscard]] inline double bearing(Point from, Point to) {
  return math::atan2(to.y - from.y, to.x - from.x);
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

[[nodiscard]] inline Path last_metres(const Path& path, double metres) {
  const Path backward = first_metres({path.rbegin(), path.rend()}, metres);
  return {backward.rbegin(), backward.rend()};
}

// Where first_metres() ends.
[[nodiscard]] inline Point point_after(const Path& path, double metres) {
  std::size_t index = 1;
  for (; index < path.size() && metres > 0; ++index) {
    const double leg = distance(path[index - 1], path[index]);
    if (leg > metres) return between(path[index - 1], path[index], metres / leg);
    metres -= leg;
  }
  return path[index - 1];
}

struct Box {
  Point least;
  Point most;

  [[nodiscard]] static Box of(Point one, Point other) {
    return {{std::min(one.x, other.x), std::min(one.y, other.y)},
            {std::max(one.x, other.x), std::max(one.y, other.y)}};
  }
  [[nodiscard]] bool holds(Point point) const {
    return point.x >= least.x && point.x <= most.x && point.y >= least.y && point.y <= most.y;
  }
  [[nodiscard]] Box grown(double margin) const {
    return {{least.x - margin, least.y - margin}, {most.x + margin, most.y + margin}};
  }
  [[nodiscard]] Box joined(const Box& other) const {
    return {of(least, other.least).least, of(most, other.most).most};
  }
  [[nodiscard]] Polygon corners() const {
    return {least, {most.x, least.y}, most, {least.x, most.y}};
  }
  [[nodiscard]] std::array<double, 4> coordinates() const {
    return {least.x, least.y, most.x, most.y};
  }
  void archive(Archive& state) {
    state(least, most);
    state.require(least.x <= most.x && least.y <= most.y);
  }
};

struct Segment {
  Point from;
  Point to;
};

[[nodiscard]] double distance(const Segment& segment, Point point);
[[nodiscard]] double distance(const Segment& one, const Segment& other);

// All that is within `radius` of a polygon, which may be one point.
struct Shape {
  Polygon corners;
  double radius = 0;

  // Its depth lies along `facing`, in radians.
  [[nodiscard]] static Shape rectangle(Point middle, double width, double depth, double facing);
  [[nodiscard]] Box bounds() const;
  void archive(Archive& state) { state(corners, radius); }
};

// These are zero inside it.
[[nodiscard]] double distance(const Shape& shape, Point point);
[[nodiscard]] double distance(const Shape& shape, const Segment& segment);

[[nodiscard]] inline Value value_of(Point point) { return Value::list({point.x, point.y}); }

[[nodiscard]] inline Value value_of(const Path& path) {
  std::vector<Value> points;
  points.reserve(path.size());
  for (const Point point : path) points.push_back(value_of(point));
  return Value::list(std::move(points));
}

}  // namespace conatus::world
