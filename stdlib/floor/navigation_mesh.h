// The open floor as convex polygons, searched by Detour.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "stdlib/floor/floor_plan.h"

namespace conatus::world {

// A point of the mesh. There is a way between two only if they are on one island.
struct MeshPoint {
  Point point;
  std::uint32_t polygon = 0;
  std::uint32_t island = 0;
};

// Only one thread may use it at a time.
class NavigationMesh {
 public:
  // It covers at least `area`.
  NavigationMesh(const FloorPlan& plan, const Box& area);
  NavigationMesh(const NavigationMesh&) = delete;
  NavigationMesh& operator=(const NavigationMesh&) = delete;
  ~NavigationMesh();

  [[nodiscard]] Box bounds() const;
  [[nodiscard]] double cell() const;
  // The plan has changed in those places.
  void update(const std::vector<Box>& changed);

  // Of each polygon within that distance, the point that is nearest to `point`; the nearest first.
  [[nodiscard]] std::vector<MeshPoint> points_near(Point point, double metres) const;
  // Those that can be walked to without going further than that from the start; sorted.
  [[nodiscard]] std::vector<std::uint32_t> polygons_round(const MeshPoint& start, double metres);
  // With both ends.
  [[nodiscard]] std::optional<Path> find(const MeshPoint& from, const MeshPoint& to);

 private:
  struct Detour;
  std::unique_ptr<Detour> detour_;
};

}  // namespace conatus::world
