// Where agents are on a grid, and how their moves are settled.
#pragma once

#include "stdlib/data/random_stream.h"
#include "stdlib/space/grid_shape.h"
#include "stdlib/space/requests.h"

namespace conatus::space {

class Grid {
 public:
  struct Request {
    enum class Kind : std::uint8_t { to_cell, to_free_near, to_free };

    Slot slot = 0;
    Kind kind = Kind::to_cell;
    std::uint32_t target = none;  // The cell, or `none` to leave; or else the radius.

    void archive(Archive& state) { state(slot, kind, target); }
  };
  struct Moves {
    std::vector<std::pair<Slot, Cell>> made;  // With the cells that they came from.
    std::vector<Slot> refused;
  };

  // Throws Error.
  Grid(const GridShape& shape, std::uint32_t capacity);

  [[nodiscard]] const GridShape& shape() const { return shape_; }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }
  [[nodiscard]] bool has_room(Cell cell) const { return occupancy_.count(cell) < capacity_; }
  // Throws Error if the agent is not on the grid.
  [[nodiscard]] Cell place_of(Slot slot) const;

  void request(const Request& request) { requests_.add(request); }
  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  // An agent's last request counts. They are served in an order drawn by lot: first those for a
  // certain cell, and then those for any free one.
  [[nodiscard]] Moves commit(Members& members, data::RandomStream lots);
  void remove(Slot slot) { move(slot, none); }

  void archive(Archive& state, const Members& members);

 private:
  void move(Slot slot, Cell to);
  void move_to_cells(const std::vector<Request>& requests, Moves& moves);
  void move_to_free_cells(const std::vector<Request>& requests, data::RandomStream& lots,
                          Moves& moves);
  [[nodiscard]] std::vector<Cell> free_cells() const;
  [[nodiscard]] Cell draw_free_near(Cell centre, int radius, data::RandomStream& lots) const;

  GridShape shape_;
  std::uint32_t capacity_;
  MemoryCharge memory_{"the grid"};
  Occupancy occupancy_;
  std::size_t full_cells_ = 0;
  Requests<Request> requests_;
};

}  // namespace conatus::space
