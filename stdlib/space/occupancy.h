// Which agents are in each cell of a grid, or of the index of a plane.
#pragma once

#include <utility>

#include "stdlib/space/members.h"

namespace conatus::space {

using Cell = std::uint32_t;

class Occupancy {
 public:
  static constexpr std::size_t bytes_per_cell = 8;

  explicit Occupancy(std::size_t cells = 0) : cells_(cells) {}

  [[nodiscard]] Cell cell_of(Slot slot) const {
    return slot < entries_.size() ? entries_[slot].cell : none;
  }
  [[nodiscard]] std::uint32_t count(Cell cell) const { return cells_[cell].count; }
  // In an order that depends on how they came.
  void for_each(Cell cell, const auto& visit) const {
    // By the count, so that a cell with one agent needs no look at its entry.
    auto [slot, left] = cells_[cell];
    for (; left > 0; slot = entries_[slot].next) {
      visit(slot);
      if (--left == 0) return;
    }
  }

  // To `none`, it takes the agent out.
  void move(Slot slot, Cell to) {
    if (slot >= entries_.size()) entries_.resize(std::size_t{slot} + 1);
    Entry& entry = entries_[slot];
    if (entry.cell != none) {
      --cells_[entry.cell].count;
      (entry.previous != none ? entries_[entry.previous].next : cells_[entry.cell].first) =
          entry.next;
      if (entry.next != none) entries_[entry.next].previous = entry.previous;
    }
    entry = {to};
    if (to == none) return;
    ++cells_[to].count;
    entry.next = std::exchange(cells_[to].first, slot);
    if (entry.next != none) entries_[entry.next].previous = slot;
  }

 private:
  struct Head {
    Slot first = none;
    std::uint32_t count = 0;
  };
  struct Entry {
    Cell cell = none;
    Slot next = none;
    Slot previous = none;
  };

  std::vector<Head> cells_;
  std::vector<Entry> entries_;
};

}  // namespace conatus::space
