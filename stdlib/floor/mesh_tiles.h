// Has Recast turn a floor plan into Detour's tiles.
#pragma once

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/Recast.h>

#include <memory>

#include "stdlib/floor/floor_plan.h"

namespace conatus::world {

// Square tiles of square cells. Detour's x and z are measured from `origin`.
struct TileGrid {
  static constexpr int cells_per_tile = 128;

  // Cells are 5 cm wide, or more if the area is over 400 m across.
  explicit TileGrid(const Box& area);

  [[nodiscard]] double tile_size() const { return cell * cells_per_tile; }
  // What keeps the mesh off a barrier, beyond a body's radius.
  [[nodiscard]] double margin() const { return 1.5 * cell; }
  [[nodiscard]] Box bounds() const {
    return {origin, {origin.x + (columns * tile_size()), origin.y + (rows * tile_size())}};
  }

  Point origin;
  double cell;
  int columns;
  int rows;
};

class TileBuilder {
 public:
  TileBuilder(const FloorPlan& plan, const TileGrid& grid) : plan_(&plan), grid_(grid) {}

  // Replaces that tile.
  void build(int column, int row, dtNavMesh& mesh);

 private:
  const FloorPlan* plan_;
  TileGrid grid_;
  std::shared_ptr<rcPolyMesh> open_tile_;  // All that have nothing in them are alike.
};

}  // namespace conatus::world
