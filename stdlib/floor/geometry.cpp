#include "stdlib/floor/geometry.h"

#include <numbers>
#include <utility>

namespace conatus::world {
namespace {

// Positive if `point` is to the left of the line.
double side(const Segment& line, Point point) {
  return ((line.to.x - line.from.x) * (point.y - line.from.y)) -
         ((line.to.y - line.from.y) * (point.x - line.from.x));
}

bool cross(const Segment& one, const Segment& other) {
  return side(other, one.from) * side(other, one.to) < 0 &&
         side(one, other.from) * side(one, other.to) < 0;
}

bool encloses(const Polygon& polygon, Point point) {
  bool is_inside = false;
  Point start = polygon.back();
  for (const Point end : polygon) {
    if ((start.y > point.y) != (end.y > point.y) &&
        (side({start, end}, point) > 0) == (end.y > start.y))
      is_inside = !is_inside;
    start = end;
  }
  return is_inside;
}

double distance_to_edges(const Shape& shape, const auto& other) {
  double least = INFINITY;
  Point start = shape.corners.back();
  for (const Point end : shape.corners)
    least = std::min(least, distance(Segment{std::exchange(start, end), end}, other));
  return std::max(0.0, least - shape.radius);
}

}  // namespace

double distance(const Segment& segment, Point point) {
  const auto [from, to] = segment;
  const double x = to.x - from.x;
  const double y = to.y - from.y;
  const double along = ((point.x - from.x) * x) + ((point.y - from.y) * y);
  const double square = (x * x) + (y * y);
  if (along <= 0) return distance(from, point);
  return along >= square ? distance(to, point) : std::abs(side(segment, point)) / std::sqrt(square);
}

double distance(const Segment& one, const Segment& other) {
  if (cross(one, other)) return 0;
  return std::min({distance(one, other.from), distance(one, other.to), distance(other, one.from),
                   distance(other, one.to)});
}

Shape Shape::rectangle(Point middle, double width, double depth, double facing) {
  const double left = facing + (std::numbers::pi / 2);
  const Point front = ahead_of(middle, facing, depth / 2);
  const Point back = ahead_of(middle, facing, -depth / 2);
  return {{ahead_of(front, left, width / 2), ahead_of(back, left, width / 2),
           ahead_of(back, left, -width / 2), ahead_of(front, left, -width / 2)}};
}

Box Shape::bounds() const {
  Box box = {corners.front(), corners.front()};
  for (const Point corner : corners) box = box.joined({corner, corner});
  return box.grown(radius);
}

double distance(const Shape& shape, Point point) {
  return encloses(shape.corners, point) ? 0 : distance_to_edges(shape, point);
}

double distance(const Shape& shape, const Segment& segment) {
  return encloses(shape.corners, segment.from) ? 0 : distance_to_edges(shape, segment);
}

}  // namespace conatus::world
