// What stands in the way of walking and of sight, exactly.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "stdlib/floor/spatial_index.h"

namespace conatus::world {

struct Barrier {
  Shape shape;
  bool stops_walking = true;
  bool stops_sight = false;  // And speech.

  void archive(Archive& state) { state(shape, stops_walking, stops_sight); }
};

class FloorPlan {
 public:
  // Bodies are discs of that radius, which may be zero. They stay within `room`.
  FloorPlan(double body_radius, std::optional<Box> room) : radius_(body_radius), room_(room) {}

  [[nodiscard]] std::size_t add(Barrier barrier);
  Barrier remove(std::size_t number);

  [[nodiscard]] double body_radius() const { return radius_; }
  [[nodiscard]] const std::optional<Box>& room() const { return room_; }
  [[nodiscard]] bool is_empty() const { return barriers_.empty(); }
  [[nodiscard]] bool has_walls() const { return !opaque_.empty(); }
  [[nodiscard]] const std::map<std::size_t, Barrier>& barriers() const { return barriers_; }
  // Of all that stops walking.
  [[nodiscard]] std::optional<Box> bounds() const;
  // At least those that a body in the box would touch.
  [[nodiscard]] std::vector<const Shape*> solids_in(const Box& box) const;

  // A body can stand there, with `margin` to spare.
  [[nodiscard]] bool is_open(Point point, double margin = 0) const;
  // A body can walk straight there. One that starts against a barrier, or on a seat, can leave it.
  [[nodiscard]] bool is_clear(Point from, Point to) const;
  // What is in a wall or a door is seen from both sides.
  [[nodiscard]] bool is_in_sight(Point from, Point to) const;

  // Restoring starts from the plan as it first was. Gives whether that has changed it.
  [[nodiscard]] bool archive(Archive& state);

 private:
  void put(std::size_t number, Barrier barrier);

  double radius_;
  std::optional<Box> room_;
  std::map<std::size_t, Barrier> barriers_;
  SpatialIndex solid_;  // Grown by a body's radius.
  SpatialIndex opaque_;
  std::size_t last_number_ = 0;
};

}  // namespace conatus::world
