// Rows of one table, as CSV, on their way to its file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace conatus::engine::tables {

using Cells = std::vector<std::string>;

// Every table starts with these keys, and then `t` and `agent`.
struct RunKey {
  Cells columns = {"seed"};  // And each varied parameter.
  Cells cells;
};

struct RowBatch {
  std::string table;
  Cells columns;  // All of them, as the header has them.
  std::string lines;
  std::uint64_t count = 0;
};

}  // namespace conatus::engine::tables
