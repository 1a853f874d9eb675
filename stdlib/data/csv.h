// Comma-separated values, as RFC 4180 has them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace conatus::data {

struct CsvRow {
  std::size_t line = 0;  // Where it starts, from 1.
  std::vector<std::string> cells;
};

// `text` has "\n" line ends. Empty lines give no row. Throws Error, naming `file` and the line, if
// a quote is never closed.
[[nodiscard]] std::vector<CsvRow> read_csv(const std::string& file, std::string_view text,
                                           char separator = ',');
// With its line end.
[[nodiscard]] std::string csv_line(const std::vector<std::string>& cells);
// Puts an apostrophe before text that a spreadsheet would take for a formula.
[[nodiscard]] std::string as_inert_text(const std::string& text);

}  // namespace conatus::data
