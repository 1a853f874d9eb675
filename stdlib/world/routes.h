// Shortest ways round obstacles.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "stdlib/world/geometry.h"

namespace conatus::world {

using Polygon = std::vector<Point>;

struct Box {
  Point least;
  Point most;

  [[nodiscard]] bool holds(Point point) const {
    return point.x >= least.x && point.x <= most.x && point.y >= least.y && point.y <= most.y;
  }
};

// A route turns only at corners of obstacles, `clearance` away from them.
class Routes {
 public:
  Routes() = default;
  Routes(std::vector<Polygon> obstacles, double clearance, std::optional<Box> room);

  [[nodiscard]] const std::vector<Polygon>& obstacles() const { return obstacles_; }
  [[nodiscard]] const std::optional<Box>& room() const { return room_; }
  // Inside the room, and neither in nor on an obstacle.
  [[nodiscard]] bool is_open(Point point) const;
  // With both ends. Nothing if there is no way.
  [[nodiscard]] std::optional<Path> find(Point from, Point to) const;

 private:
  [[nodiscard]] bool is_clear(Point from, Point to) const;
  [[nodiscard]] std::vector<std::size_t> corners_seen_from(Point point) const;
  void add_corners(const Polygon& obstacle, double clearance);
  void connect_corners();

  std::vector<Polygon> obstacles_;
  std::optional<Box> room_;
  std::vector<Point> corners_;
  // By goal, then by corner: how far the goal is, and the next corner on the way.
  std::vector<std::vector<double>> distances_;
  std::vector<std::vector<std::size_t>> next_;
};

}  // namespace conatus::world
