// The cells of a sweep's CSV file, as it was written or as a spreadsheet has saved it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "stdlib/data/csv.h"

namespace conatus::engine::sweeps {

// It throws Error.
class Table {
 public:
  // Commas, semicolons or tabs are between the cells: whichever comes first. A first column with
  // no name, in which R and pandas number the rows, is left out.
  Table(std::string file, std::string_view text);

  // Moves the columns with these names to the front, in this order, if it has them all.
  void put_first(std::span<const std::string> names);

  // It has no cells unless one is `seed`.
  [[nodiscard]] const data::CsvRow& header() const { return header_; }
  // Those that are not blank.
  [[nodiscard]] std::span<const data::CsvRow> rows() const { return rows_; }
  // With a decimal point or a decimal comma. Nothing if it is no number.
  [[nodiscard]] std::optional<double> number(const data::CsvRow& row, std::size_t column) const;
  [[noreturn]] void refuse(const data::CsvRow& row, const std::string& cause) const;

 private:
  std::string file_;
  data::CsvRow header_{.line = 1};
  std::vector<data::CsvRow> rows_;
  bool has_decimal_commas_ = false;  // For certain.
};

}  // namespace conatus::engine::sweeps
