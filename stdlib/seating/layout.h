// The parts of a room that never change.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "conatus/archive.h"
#include "stdlib/seating/affinity.h"
#include "stdlib/seating/property.h"

namespace conatus::seating {

inline constexpr std::size_t most_seats = 1000;

struct Point {
  double x = 0;
  double y = 0;

  [[nodiscard]] static Point read(const Property& given);
  [[nodiscard]] Value term() const { return Value::list({x, y}); }
  bool operator==(const Point&) const = default;
  void archive(Archive& state) { state(x, y); }
};

[[nodiscard]] double distance(Point from, Point to);

struct Chair {
  Value name = 0;
  Point position;

  bool operator==(const Chair&) const = default;
  void archive(Archive& state) { state(name, position); }
};

struct Table {
  Value name = 0;
  Point position;
  std::vector<Chair> chairs;
  double perimeter = 0;
  double privacy = 0;
  double remoteness = 0;  // The paper's Di: the distance from the exit, where 1 is the farthest.
  bool is_bar = false;
  bool is_outdoors = false;
  double view = 0;
  double access = 1;
  double gap = 0;  // To the nearest other table; infinite if there is none.

  [[nodiscard]] Features features() const {
    return {perimeter, privacy, remoteness, is_bar ? 1.0 : 0.0};
  }
  bool operator==(const Table&) const = default;
  void archive(Archive& state) {
    state(name, position, chairs, perimeter, privacy, remoteness, is_bar, is_outdoors, view, access,
          gap);
    state.require(!chairs.empty());
  }
};

struct Layout {
  Point corner;  // The one with the least x and y.
  Point size;
  Point entrance;
  std::optional<Point> counter;
  std::vector<Table> tables;

  [[nodiscard]] static std::vector<std::string_view> keys();
  // Features that `room` does not give come from its geometry.
  [[nodiscard]] static Layout read(const Property& room);
  // Negative outside the room.
  [[nodiscard]] double distance_to_wall(Point at) const;
  // Throws Error if there is no such table.
  [[nodiscard]] std::size_t index_of(const Value& table) const;
  bool operator==(const Layout&) const = default;
  void archive(Archive& state) { state(corner, size, entrance, counter, tables); }
};

}  // namespace conatus::seating
