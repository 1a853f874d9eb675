#include "stdlib/floor/mesh_tiles.h"

#include <recastnavigation/DetourNavMeshBuilder.h>

#include <array>

namespace conatus::world {
namespace {

// Recast looks this many cells into the neighbouring tiles.
constexpr int border = 2;
constexpr int side_cells = TileGrid::cells_per_tile + (2 * border);
constexpr float floor_height = 1;

using Cells = std::vector<bool>;  // Row by row: whether a body can stand there.

void require_success(bool has_succeeded) {
  if (!has_succeeded) throw Error("the floor plan is too intricate to find routes in");
}

// `corner` is that of the tile's border.
Cells open_cells(const FloorPlan& plan, const TileGrid& grid, Point corner) {
  const double needed = plan.body_radius() + grid.margin();
  const auto middle = [&](int x, int y) {
    return Point{corner.x + ((x + 0.5) * grid.cell), corner.y + ((y + 0.5) * grid.cell)};
  };
  const auto index = [&](double offset) {
    return static_cast<int>(std::clamp(offset / grid.cell, 0.0, side_cells - 1.0));
  };
  Cells cells(std::size_t{side_cells} * side_cells, true);
  const auto close = [&](const Box& box, const auto& is_blocked) {
    for (int y = index(box.least.y - corner.y); y <= index(box.most.y - corner.y); ++y) {
      for (int x = index(box.least.x - corner.x); x <= index(box.most.x - corner.x); ++x) {
        auto cell = cells.begin()[(y * side_cells) + x];
        if (cell && is_blocked(middle(x, y))) cell = false;
      }
    }
  };
  const Box area = {corner, middle(side_cells, side_cells)};
  if (const std::optional<Box>& room = plan.room())
    close(area, [inside = room->grown(-needed)](Point point) { return !inside.holds(point); });
  for (const Shape* shape : plan.solids_in(area.grown(grid.margin())))
    close(shape->bounds().grown(needed),
          [&](Point point) { return distance(*shape, point) < needed; });
  return cells;
}

std::shared_ptr<rcPolyMesh> polygons_of(const Cells& cells) {
  constexpr float most_error = 0.75F;  // In cells. With half a diagonal, it is within the margin.
  constexpr int merged_area = 400;
  constexpr std::array<float, 3> least = {0, 0, 0};
  constexpr std::array<float, 3> most = {side_cells, 4, side_cells};
  rcContext context(false);
  rcHeightfield field;
  require_success(rcCreateHeightfield(&context, field, side_cells, side_cells, least.data(),
                                      most.data(), 1, floor_height));
  for (int index = 0; const bool is_open : cells) {
    if (is_open)
      rcAddSpan(&context, field, index % side_cells, index / side_cells, 0, 0, RC_WALKABLE_AREA, 1);
    ++index;
  }
  rcCompactHeightfield compact;
  rcContourSet contours;
  auto polygons = std::make_shared<rcPolyMesh>();
  require_success(rcBuildCompactHeightfield(&context, 1, 1, field, compact) &&
                  rcBuildRegionsMonotone(&context, compact, border, 0, merged_area) &&
                  rcBuildContours(&context, compact, most_error, 0, contours) &&
                  rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, *polygons));
  std::fill_n(polygons->flags, polygons->npolys, 1);
  return polygons;
}

}  // namespace

TileGrid::TileGrid(const Box& area) : origin(area.least) {
  constexpr double finest = 0.05;
  constexpr double most_tiles_across = 63;
  const double width = area.most.x - origin.x;
  const double depth = area.most.y - origin.y;
  cell = std::max(finest, std::max(width, depth) / (most_tiles_across * cells_per_tile));
  // So that there is a way round whatever lies at the edge.
  origin = area.grown(4 * cell).least;
  columns = static_cast<int>((width + (8 * cell)) / tile_size()) + 1;
  rows = static_cast<int>((depth + (8 * cell)) / tile_size()) + 1;
}

void TileBuilder::build(int column, int row, dtNavMesh& mesh) {
  mesh.removeTile(mesh.getTileRefAt(column, row, 0), nullptr, nullptr);
  const double size = grid_.tile_size();
  const Cells cells = open_cells(*plan_, grid_,
                                 {grid_.origin.x + (column * size) - (border * grid_.cell),
                                  grid_.origin.y + (row * size) - (border * grid_.cell)});
  const bool is_open = std::ranges::count(cells, false) == 0;
  if (is_open && !open_tile_) open_tile_ = polygons_of(cells);
  const std::shared_ptr<rcPolyMesh> polygons = is_open ? open_tile_ : polygons_of(cells);
  if (polygons->npolys == 0) return;

  const auto edge = [&](int count) { return static_cast<float>(count * size); };
  dtNavMeshCreateParams tile = {.verts = polygons->verts,
                                .vertCount = polygons->nverts,
                                .polys = polygons->polys,
                                .polyFlags = polygons->flags,
                                .polyAreas = polygons->areas,
                                .polyCount = polygons->npolys,
                                .nvp = polygons->nvp,
                                .tileX = column,
                                .tileY = row,
                                .bmin = {edge(column), 0, edge(row)},
                                .bmax = {edge(column + 1), floor_height, edge(row + 1)},
                                .walkableHeight = floor_height,
                                .walkableRadius = static_cast<float>(
                                    size / 20),  // A search cuts corners up to 50 times this.
                                .walkableClimb = floor_height,
                                .cs = static_cast<float>(grid_.cell),
                                .ch = floor_height};
  unsigned char* bytes = nullptr;
  int count = 0;
  require_success(polygons->npolys <= mesh.getParams()->maxPolys &&
                  dtCreateNavMeshData(&tile, &bytes, &count));
  require_success(dtStatusSucceed(mesh.addTile(bytes, count, DT_TILE_FREE_DATA, 0, nullptr)));
}

}  // namespace conatus::world
