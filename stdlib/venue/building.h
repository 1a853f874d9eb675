// Reads the obstacles, rooms and walls of a world file, and fits its doors.
#pragma once

#include <vector>

#include "stdlib/data/toml.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

class Building {
 public:
  // The obstacles go in the floor plan at once.
  Building(const data::Field& file, Scene& scene);

  // Cuts its doorway. `place` is the key that gives its position.
  void fit_door(Thing& door, const data::Field& place);
  // Puts the walls in the floor plan.
  void finish();

 private:
  struct Wall {
    Segment line;
    double thickness = 0;
    // In metres from its start.
    std::vector<std::pair<double, double>> doorways;
  };

  [[nodiscard]] Polygon read_outline(const data::Field& table, const std::string& subject);
  void read_room(const data::Field& table);
  void read_walls(const data::Field& table);
  void add_walls(const Path& line, double thickness);
  void count_corners(std::size_t count, const data::Field& place);

  Scene* scene_;
  std::vector<Wall> walls_;
  SpatialIndex wall_index_;
  std::size_t corners_ = 0;
};

}  // namespace conatus::world
