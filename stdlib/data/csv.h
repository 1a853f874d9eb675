// Comma-separated values, as RFC 4180 has them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace conatus::data {

struct CsvRow {
  std::size_t line = 0;  // Where it starts, from 1.
  std::vector<std::string> cells;
};

// Reads one row at a time. `text` has "\n" line ends, and must outlive it.
class CsvReader {
 public:
  CsvReader(std::string file, std::string_view text, char separator = ',')
      : file_(std::move(file)), rest_(text), separator_(separator) {}

  // Gives false after the last. Empty lines give no row. Throws Error, naming the file and the
  // line, if a quote is never closed.
  [[nodiscard]] bool next(CsvRow& row);
  [[nodiscard]] char separator() const { return separator_; }

 private:
  std::string file_;
  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
};

// All the rows at once.
[[nodiscard]] std::vector<CsvRow> read_csv(const std::string& file, std::string_view text,
                                           char separator = ',');
// With its line end.
[[nodiscard]] std::string csv_line(const std::vector<std::string>& cells);
// Puts an apostrophe before text that a spreadsheet would take for a formula.
[[nodiscard]] std::string as_inert_text(const std::string& text);

}  // namespace conatus::data
