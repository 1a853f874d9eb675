// Finds the agents whose neighbours have changed, so that the others can sleep.
#pragma once

#include "stdlib/space/selection.h"

namespace conatus::space {

class Watches {
 public:
  struct Watch {
    Slot slot = 0;
    Selection::Kind kind = Selection::Kind::all;  // Which stands for no watch.
    Label key = none;                             // For every key.
    double reach = 0;

    void archive(Archive& state) { state(slot, kind, key, reach); }
  };

  void request(const Watch& watch) { requests_.add(watch); }
  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  // After the spaces' own commit. Gives the agents to tell, in order, with those that now begin.
  [[nodiscard]] std::vector<Slot> commit(const Changes& changes, const Spaces& spaces);
  void remove(Slot slot) { set({slot}); }

  void archive(Archive& state, const Members& members);

 private:
  void set(const Watch& watch);
  // `key` is `none` for a move.
  void mark_if_watching(Slot slot, Selection::Kind kind, double distance, Label key);
  void mark_around(Cell cell, Slot cause, Label key, const Grid& grid);
  void mark_around(Point point, Slot cause, Label key, const Plane& plane);
  void mark_movers(const Changes& changes, const Spaces& spaces);
  void mark_neighbours(const Changes& changes, const Spaces& spaces);

  std::vector<Watch> watches_;  // By slot.
  std::size_t count_ = 0;
  // Of all the watches that there have been.
  double widest_on_grid_ = -1;
  double widest_on_plane_ = -1;
  std::vector<bool> is_key_watched_;
  bool is_every_key_watched_ = false;
  Requests<Watch> requests_;
  Marks marks_;
};

}  // namespace conatus::space
