// What the agents of `person from "people.csv"` start with.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "conatus/archive.h"

namespace conatus::engine::syntax {

struct PopulationTable {
  using Cell = std::variant<std::monostate, double, std::string, Atom>;

  std::size_t rows = 0;
  std::vector<std::string> names;    // Empty if the file has no such column.
  std::vector<std::string> beliefs;  // The name that each other column gives its belief.
  std::vector<Cell> cells;           // Row by row. An empty one gives no belief.

  [[nodiscard]] std::span<const Cell> row(std::size_t index) const {
    return std::span(cells).subspan(index * beliefs.size(), beliefs.size());
  }

  void archive(Archive& state) {
    state(rows, names, beliefs, cells);
    state.require(rows <= UINT32_MAX && cells.size() == rows * beliefs.size() &&
                  (names.empty() || names.size() == rows));
  }
};

}  // namespace conatus::engine::syntax
