// The cells of a grid, and which are next to which.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "stdlib/space/occupancy.h"

namespace conatus::space {

// (0, 0) is at the top left. Hexagons lie in rows, and the odd rows are half a cell to the right.
struct GridShape {
  enum class Neighbours : std::uint8_t { eight, four, six };
  static constexpr int longest_side = 100'000;
  static constexpr std::int64_t most_cells = 100'000'000;

  int width = 1;
  int height = 1;
  Neighbours neighbours = Neighbours::eight;
  bool is_wrapped = false;

  // Throws Error.
  void check() const;
  [[nodiscard]] Cell cells() const { return static_cast<Cell>(width * height); }
  [[nodiscard]] int x_of(Cell cell) const { return static_cast<int>(cell) % width; }
  [[nodiscard]] int y_of(Cell cell) const { return static_cast<int>(cell) / width; }
  // `none` if it is beyond an edge.
  [[nodiscard]] Cell find(int x, int y) const;
  // The same, but it throws Error.
  [[nodiscard]] Cell at(int x, int y) const;
  // In steps from a cell to a neighbour.
  [[nodiscard]] int distance(Cell from, Cell to) const;

  // Visits each other cell within that distance once.
  void for_each_near(Cell centre, int radius, const auto& visit) const {
    const int x = x_of(centre);
    const int y = y_of(centre);
    if (radius == 1 && neighbours == Neighbours::eight && x > 0 && y > 0 && x + 1 < width &&
        y + 1 < height) [[likely]] {
      const auto row = static_cast<Cell>(width);
      for (const Cell cell : {centre - row - 1, centre - row, centre - row + 1, centre - 1,
                              centre + 1, centre + row - 1, centre + row, centre + row + 1})
        visit(cell);
      return;
    }
    radius = std::min(radius, width + height);
    if (is_wrapped && (2 * radius) + 1 > std::min(width, height)) {
      for (Cell cell = 0; cell < cells(); ++cell) {
        if (cell != centre && distance(centre, cell) <= radius) visit(cell);
      }
      return;
    }
    const auto [top, bottom] = clip(y - radius, y + radius, height);
    for (int row = top; row <= bottom; ++row) {
      const auto [left, right] = reach_in_row(y, row - y, radius);
      const auto [first, last] = clip(x + left, x + right, width);
      const int start = wrap_once(row, height) * width;
      for (int column = first; column <= last; ++column) {
        const auto cell = static_cast<Cell>(start + wrap_once(column, width));
        if (cell != centre) visit(cell);
      }
    }
  }

  void archive(Archive& state) { state(width, height, neighbours, is_wrapped); }

 private:
  [[nodiscard]] static int wrap_once(int place, int size) {
    if (place < 0) return place + size;
    return place < size ? place : place - size;
  }
  [[nodiscard]] std::pair<int, int> clip(int first, int last, int size) const {
    return is_wrapped ? std::pair(first, last)
                      : std::pair(std::max(first, 0), std::min(last, size - 1));
  }
  // How far left and right a neighbourhood goes, `rows` below the row `y`.
  [[nodiscard]] std::pair<int, int> reach_in_row(int y, int rows, int radius) const {
    if (neighbours == Neighbours::eight) return {-radius, radius};
    const int away = std::abs(rows);
    if (neighbours == Neighbours::four) return {away - radius, radius - away};
    const int left = ((away + (y % 2)) / 2) - radius;
    return {left, left + (2 * radius) - away};
  }
};

}  // namespace conatus::space
