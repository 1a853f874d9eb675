// The museum's floor: walls, sight and routes. Positions are in tiles.
#pragma once

#include <array>
#include <cmath>
#include <string_view>

namespace museum {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] double length() const { return std::sqrt((x * x) + (y * y)); }
  // The middle of the tile that it is on.
  [[nodiscard]] Point tile() const { return {std::round(x), std::round(y)}; }
  bool operator==(const Point&) const = default;
};

inline constexpr auto floor_plan = std::to_array<std::string_view>({
    "########################",  //
    "#      #        #      #",  //
    "#      #        #      #",  //
    "#  ##     #  #     ##  #",  //
    "#  ##     #  #     ##  #",  //
    "#      #        #      #",  //
    "### ######    ###### ###",  //
    "#                      #",  //
    "#                      #",  //
    "### ######    ###### ###",  //
    "#      #        #      #",  //
    "#  ##     #  #     ##  #",  //
    "#      #  #  #  #      #",  //
    "#      #        #      #",  //
    "########################",
});
inline constexpr int width = floor_plan[0].size();
inline constexpr int height = floor_plan.size();
inline constexpr Point way_out = {1, 13};
inline constexpr Point pedestal = {22, 1};

// Whatever is outside the floor is wall.
[[nodiscard]] bool is_wall(Point point);
// How far one can see along a direction of length 1, up to `range`.
[[nodiscard]] double sight(Point from, Point direction, double range);
// The tile to make for next. It is `from`'s own if there is no route.
[[nodiscard]] Point next_tile(Point from, Point to);

}  // namespace museum
