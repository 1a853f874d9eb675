// Ways round barriers.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "stdlib/floor/navigation_mesh.h"

namespace conatus::world {

// Something to walk up to. Distances are from a body's middle to the shape.
struct Destination {
  Shape shape;
  Point middle;
  double wanted = 0;
  double enough = 0;     // If the body can get no closer.
  bool is_seat = false;  // There must be a straight way on to its middle.

  void archive(Archive& state) { state(shape, middle, wanted, enough, is_seat); }
};

// Any thread may ask for a route, while none changes the plan.
class Routes {
 public:
  // A body of no size turns `clearance` outside a corner.
  Routes(double body_radius, double clearance, std::optional<Box> room)
      : plan_(body_radius, room), clearance_(clearance) {}

  [[nodiscard]] const FloorPlan& plan() const { return plan_; }
  [[nodiscard]] std::size_t add(Barrier barrier);
  void remove(std::size_t barrier);

  // With both ends. Nothing if there is no way.
  [[nodiscard]] std::optional<Path> find(Point from, Point to) const;
  [[nodiscard]] std::optional<Path> find(Point from, const Destination& to) const;
  // The same, but quicker.
  [[nodiscard]] bool connects(Point from, const Destination& to) const;
  // A quick test that passes at least those places whose route from `origin` is no longer than
  // that.
  [[nodiscard]] std::function<bool(const Destination&)> within_walk(const Destination& origin,
                                                                    double metres) const;
  [[nodiscard]] bool is_within(Point point, const Destination& place, double metres) const;

  void archive(Archive& state);

 private:
  // The mesh is built when it is first needed, and the caller holds the mutex.
  [[nodiscard]] NavigationMesh& mesh() const;
  // The nearest point of the mesh that a body there can step to.
  [[nodiscard]] std::optional<MeshPoint> on_mesh(Point point) const;
  [[nodiscard]] std::optional<MeshPoint> on_mesh(const Destination& place,
                                                 const MeshPoint& start) const;
  // Those that are close enough to it.
  [[nodiscard]] std::vector<MeshPoint> points_at(const Destination& place) const;
  [[nodiscard]] std::optional<Path> straight_to(Point from, const Destination& to) const;
  [[nodiscard]] Path cut_at(const Path& path, const Destination& place) const;
  [[nodiscard]] bool is_open(const Destination& place) const;

  FloorPlan plan_;
  double clearance_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<NavigationMesh> mesh_;
  mutable std::optional<Box>
      area_;  // That the mesh is for. Its cells, and so routes, depend on it.
  mutable std::vector<Box> changed_;
};

}  // namespace conatus::world
