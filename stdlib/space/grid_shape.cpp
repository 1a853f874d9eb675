#include "stdlib/space/grid_shape.h"

#include <fmt/format.h>

namespace conatus::space {

void GridShape::check() const {
  if (width < 1 || height < 1 || std::max(width, height) > longest_side ||
      std::int64_t{width} * height > most_cells || neighbours > Neighbours::six) {
    throw Error(
        fmt::format("a grid has sides from 1 to {} and up to {} cells, but this is {} by {}",
                    longest_side, most_cells, width, height));
  }
  if (neighbours == Neighbours::six && is_wrapped && height % 2 == 1)
    throw Error("a wrapped hexagonal grid needs an even height, so that its rows meet");
}

Cell GridShape::find(int x, int y) const {
  if (is_wrapped) {
    x = wrap_once(x % width, width);
    y = wrap_once(y % height, height);
  }
  return x >= 0 && x < width && y >= 0 && y < height ? static_cast<Cell>((y * width) + x) : none;
}

Cell GridShape::at(int x, int y) const {
  const Cell cell = find(x, y);
  if (cell != none) return cell;
  throw Error(fmt::format("({}, {}) is not on the grid, which goes from (0, 0) to ({}, {})", x, y,
                          width - 1, height - 1));
}

int GridShape::distance(Cell from, Cell to) const {
  // In half cells for hexagons.
  const bool is_hexagonal = neighbours == Neighbours::six;
  const int unit = is_hexagonal ? 2 : 1;
  const int shift = is_hexagonal ? (y_of(to) % 2) - (y_of(from) % 2) : 0;
  int across = std::abs((unit * (x_of(to) - x_of(from))) + shift);
  int down = std::abs(y_of(to) - y_of(from));
  if (is_wrapped) {
    across = std::min(across, (unit * width) - across);
    down = std::min(down, height - down);
  }
  if (is_hexagonal) return down + std::max(0, (across - down) / 2);
  return neighbours == Neighbours::four ? across + down : std::max(across, down);
}

}  // namespace conatus::space
