// The floor that each actor stands on, or is about to cross. No two of them overlap.
#pragma once

#include <vector>

#include "stdlib/world/scene.h"

namespace conatus::world {

class Bodies {
 public:
  explicit Bodies(Scene& scene) : scene_(&scene) {}

  // After it has come, gone, or begun or ended a leg.
  void update(const Actor& actor);

  // The others that it would touch on that way, in the order of the file.
  [[nodiscard]] std::vector<Actor*> in_way(const Actor& actor, const Segment& way) const;
  // It would touch none, even if it were `margin` wider.
  [[nodiscard]] bool is_free(const Actor& actor, const Segment& way, double margin = 0) const;
  // Null if the shape touches nobody.
  [[nodiscard]] Actor* one_on(const Shape& shape) const;
  // The nearest spot where it can stand, on the same side of any wall. Throws Error if none is
  // near.
  [[nodiscard]] Point free_spot(const Actor& actor, Point wanted);

  void archive(SceneArchive& state);

 private:
  [[nodiscard]] Segment way_of(const Actor& actor) const;
  [[nodiscard]] bool is_in_way(const Actor& other, const Segment& way, double margin) const;
  [[nodiscard]] Box box_round(const Segment& way, double margin) const;

  Scene* scene_;
  SpatialIndex index_;
  // So that a crowd that comes in at once does not try the same spots again.
  struct {
    Point wanted;
    double time = -1;
    std::size_t tried = 0;
  } last_search_;
};

}  // namespace conatus::world
