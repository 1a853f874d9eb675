#include "stdlib/data/table_start.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "conatus/value.h"
#include "stdlib/data/csv.h"
#include "stdlib/data/sheet.h"

namespace conatus::data {
namespace {

struct RowShape {
  std::size_t line = 0;
  std::size_t cells = 0;
  std::size_t filled = 0;
  std::size_t extent = 0;  // Up to the last filled cell.
};

// Of the first rows that are neither empty nor remarks.
std::vector<RowShape> shapes_of_rows(const std::string& file, std::string_view text,
                                     char separator) {
  constexpr std::size_t enough = 200;
  std::vector<RowShape> shapes;
  CsvReader reader(file, text, separator);
  try {
    for (CsvRow row; shapes.size() < enough && reader.next(row);) {
      RowShape shape = {row.line, row.cells.size()};
      for (std::size_t place = 0; place < row.cells.size(); ++place) {
        if (trimmed(row.cells[place]).empty()) continue;
        ++shape.filled;
        shape.extent = place + 1;
      }
      const std::string first = trimmed(row.cells.front());
      if (shape.filled > 0 && !first.starts_with('#') && !first.starts_with("sep=") &&
          !is_code_fence(first))
        shapes.push_back(shape);
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): whoever reads the rows reports it.
  }
  return shapes;
}

// The table starts at the first row that is as wide as most are, or at rows with several cells
// that run on into that one.
const RowShape& first_row_of_table(const std::vector<RowShape>& shapes) {
  std::map<std::size_t, std::size_t, std::greater<>> rows_by_extent;
  for (const RowShape& shape : shapes) ++rows_by_extent[shape.extent];
  const std::size_t usual = std::ranges::max_element(rows_by_extent, {}, [](const auto& each) {
                              return each.second;
                            })->first;
  auto first =
      std::ranges::find_if(shapes, [&](const RowShape& shape) { return shape.extent >= usual; });
  while (first != shapes.begin() && first[-1].filled > 1 && first[-1].line + 1 == first->line)
    --first;
  return *first;
}

}  // namespace

// The separator is the one with which the most rows fit under the first.
TableStart find_table_start(const std::string& file, std::string_view text) {
  TableStart best;
  std::tuple<bool, std::ptrdiff_t, std::size_t> best_score;
  for (const char separator : {'\t', ';', ','}) {
    const std::vector<RowShape> shapes = shapes_of_rows(file, text, separator);
    if (shapes.empty()) continue;
    const RowShape& first = first_row_of_table(shapes);
    const auto fitting = std::ranges::count_if(shapes, [&](const RowShape& shape) {
      return shape.line >= first.line && shape.extent <= first.cells;
    });
    const std::tuple score = {first.cells > 1, fitting, first.cells};
    if (score <= best_score) continue;
    best = {separator, first.line};
    best_score = score;
  }
  return best;
}

}  // namespace conatus::data
