#include "stdlib/floor/navigation_mesh.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <array>
#include <bit>
#include <climits>
#include <set>
#include <span>

#include "stdlib/floor/mesh_tiles.h"

namespace conatus::world {

struct NavigationMesh::Detour {
  using Vector = std::array<float, 3>;

  Detour(const FloorPlan& plan, const Box& area) : grid(area), builder(plan, grid) {
    constexpr unsigned bits_of_reference = 22;
    const unsigned tiles = std::bit_ceil(static_cast<unsigned>(grid.columns * grid.rows));
    const auto size = static_cast<float>(grid.tile_size());
    const dtNavMeshParams layout = {
        .tileWidth = size,
        .tileHeight = size,
        .maxTiles = static_cast<int>(tiles),
        .maxPolys = static_cast<int>((1U << bits_of_reference) / std::max(tiles, 256U))};
    if (dtStatusFailed(mesh.init(&layout))) throw std::bad_alloc();
  }

  [[nodiscard]] Vector vector(Point point) const {
    return {static_cast<float>(point.x - grid.origin.x), 0,
            static_cast<float>(point.y - grid.origin.y)};
  }
  [[nodiscard]] Point point(const Vector& vector) const {
    return {grid.origin.x + vector[0], grid.origin.y + vector[2]};
  }

  // Detour lists a polygon's links by when their tiles were built, and that breaks ties between
  // routes. This gives them the order that they have in a new mesh.
  static void order_links(const dtMeshTile& tile) {
    static constexpr std::array<unsigned char, 4> sides = {0, 2, 6, 4};  // Then those within it.
    for (dtPoly& polygon :
         std::span(tile.polys, static_cast<std::size_t>(tile.header->polyCount))) {
      absl::InlinedVector<unsigned, 16> links;
      for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
        links.push_back(link);
      std::ranges::stable_sort(links, {}, [&](unsigned link) {
        return std::ranges::find(sides, tile.links[link].side);
      });
      unsigned* next = &polygon.firstLink;
      for (const unsigned link : links) *std::exchange(next, &tile.links[link].next) = link;
      *next = DT_NULL_LINK;
    }
  }

  void number_islands() {
    islands.clear();
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
      const dtMeshTile* tile = std::as_const(mesh).getTile(index);
      for (int each = 0; tile->header != nullptr && each < tile->header->polyCount; ++each)
        flood(mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(each));
    }
    constexpr std::size_t most_nodes = 65535;
    const std::size_t nodes = std::min(most_nodes, (4 * islands.size()) + 16);
    if (dtStatusFailed(query.init(&mesh, static_cast<int>(nodes)))) throw std::bad_alloc();
    corridor.resize(nodes);
    turns.resize(nodes);
  }

  // An island is known by its first polygon.
  void flood(dtPolyRef first) {
    for (std::vector<dtPolyRef> pending = {first}; !pending.empty();) {
      const dtPolyRef next = pending.back();
      pending.pop_back();
      if (!islands.emplace(next, first).second) continue;
      const dtMeshTile* tile = nullptr;
      const dtPoly* polygon = nullptr;
      mesh.getTileAndPolyByRefUnsafe(next, &tile, &polygon);
      for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
        pending.push_back(tile->links[link].ref);
    }
  }

  TileGrid grid;
  TileBuilder builder;
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  absl::flat_hash_map<dtPolyRef, dtPolyRef> islands;
  std::vector<dtPolyRef> corridor;
  std::vector<Vector> turns;
};

NavigationMesh::NavigationMesh(const FloorPlan& plan, const Box& area)
    : detour_(std::make_unique<Detour>(plan, area)) {
  update({bounds()});
}

NavigationMesh::~NavigationMesh() = default;

Box NavigationMesh::bounds() const { return detour_->grid.bounds(); }
double NavigationMesh::cell() const { return detour_->grid.cell; }

void NavigationMesh::update(const std::vector<Box>& changed) {
  const TileGrid& grid = detour_->grid;
  const auto tile_at = [&](Point point) {
    return std::pair(std::clamp(static_cast<int>((point.x - grid.origin.x) / grid.tile_size()), 0,
                                grid.columns - 1),
                     std::clamp(static_cast<int>((point.y - grid.origin.y) / grid.tile_size()), 0,
                                grid.rows - 1));
  };
  std::set<std::pair<int, int>> tiles;
  for (const Box& box : changed) {
    const auto first = tile_at(box.grown(3 * grid.margin()).least);
    const auto last = tile_at(box.grown(3 * grid.margin()).most);
    for (int column = first.first; column <= last.first; ++column) {
      for (int row = first.second; row <= last.second; ++row) tiles.emplace(column, row);
    }
  }
  for (const auto& [column, row] : tiles) detour_->builder.build(column, row, detour_->mesh);
  for (int index = 0; index < detour_->mesh.getMaxTiles(); ++index) {
    const dtMeshTile& tile = *std::as_const(detour_->mesh).getTile(index);
    if (tile.header != nullptr) Detour::order_links(tile);
  }
  detour_->number_islands();
}

std::vector<MeshPoint> NavigationMesh::points_near(Point point, double metres) const {
  struct Collector : dtPolyQuery {
    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references,
                 int count) override {
      all.insert(all.end(), references, references + count);
    }
    std::vector<dtPolyRef> all;
  } polygons;
  const Detour::Vector middle = detour_->vector(point);
  const Detour::Vector extent = {static_cast<float>(metres), 1, static_cast<float>(metres)};
  detour_->query.queryPolygons(middle.data(), extent.data(), &detour_->filter, &polygons);
  std::vector<MeshPoint> found;
  for (const dtPolyRef polygon : polygons.all) {
    Detour::Vector nearest = {};
    detour_->query.closestPointOnPolyBoundary(polygon, middle.data(), nearest.data());
    if (distance(point, detour_->point(nearest)) <= metres)
      found.push_back({detour_->point(nearest), polygon, detour_->islands.at(polygon)});
  }
  std::ranges::stable_sort(found, {},
                           [&](const MeshPoint& each) { return distance(point, each.point); });
  return found;
}

std::vector<std::uint32_t> NavigationMesh::polygons_round(const MeshPoint& start, double metres) {
  std::vector<dtPolyRef>& found = detour_->corridor;
  int count = 0;
  detour_->query.findPolysAroundCircle(start.polygon, detour_->vector(start.point).data(),
                                       static_cast<float>(metres), &detour_->filter, found.data(),
                                       nullptr, nullptr, &count, static_cast<int>(found.size()));
  std::vector<std::uint32_t> polygons(found.begin(), found.begin() + count);
  std::ranges::sort(polygons);
  return polygons;
}

std::optional<Path> NavigationMesh::find(const MeshPoint& from, const MeshPoint& to) {
  if (from.island != to.island) return std::nullopt;
  dtNavMeshQuery& query = detour_->query;
  const Detour::Vector start = detour_->vector(from.point);
  const Detour::Vector end = detour_->vector(to.point);
  const int room = static_cast<int>(detour_->corridor.size());
  int polygons = 0;
  int turns = 0;
  query.initSlicedFindPath(from.polygon, to.polygon, start.data(), end.data(), &detour_->filter,
                           DT_FINDPATH_ANY_ANGLE);
  query.updateSlicedFindPath(INT_MAX, nullptr);
  query.finalizeSlicedFindPath(detour_->corridor.data(), &polygons, room);
  const auto reaches_end = [&](dtStatus status) {
    return status == DT_SUCCESS && turns > 0 &&
           detour_->corridor.begin()[polygons - 1] == to.polygon;
  };
  const auto pull_straight = [&] {
    return query.findStraightPath(start.data(), end.data(), detour_->corridor.data(), polygons,
                                  detour_->turns.front().data(), nullptr, nullptr, &turns, room);
  };
  // Where a short cut grazes a corner, the polygons that it lists may not join up.
  if (!reaches_end(pull_straight())) {
    query.findPath(from.polygon, to.polygon, start.data(), end.data(), &detour_->filter,
                   detour_->corridor.data(), &polygons, room);
    if (!reaches_end(pull_straight())) return std::nullopt;
  }
  Path path;
  for (int index = 0; index < turns; ++index)
    path.push_back(detour_->point(detour_->turns.begin()[index]));
  return path;
}

}  // namespace conatus::world
