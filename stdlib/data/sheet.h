// A table in a CSV file, as people and their spreadsheets save one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/memory_charge.h"
#include "stdlib/data/csv.h"

namespace conatus::data {

// Only ASCII letters change.
[[nodiscard]] std::string lower_case(std::string_view text);
// In lower case, without spaces, hyphens or underscores, so that "Target X" matches target_x.
[[nodiscard]] std::string plain_name(std::string_view name);
// As 1,234 and 12.500 may, and 0.125 and 1.5 may not.
[[nodiscard]] bool may_group_thousands(std::string_view number);
// With a decimal point or a decimal comma. Nothing unless it is finite.
[[nodiscard]] std::optional<double> parse_number(std::string text);
// Also if a spreadsheet has shown it with groups of thousands, a currency or a per cent sign.
[[nodiscard]] bool looks_like_number(std::string_view cell);
// The line of ``` that a table pasted from Markdown has before and after it.
[[nodiscard]] inline bool is_code_fence(std::string_view cell) { return cell.starts_with("```"); }
// R and pandas number the rows in a first column that has no name. An empty cell passes too.
[[nodiscard]] inline bool is_row_number(std::string_view cell) {
  return cell.find_first_not_of("0123456789") == std::string_view::npos;
}
// Without the spaces around it, visible or not.
[[nodiscard]] std::string trimmed(std::string_view cell);

// Reads the columns that were asked for, in that order, a row at a time. Whatever it refuses, it
// throws as an Error that starts with "file:line: ".
class Sheet {
 public:
  struct Heading {
    std::string name;
    bool is_numeric = false;
  };

  // The header is the first line that names every heading, with commas, semicolons or tabs. `text`
  // must outlive the sheet, and counts toward the limit on memory meanwhile.
  Sheet(std::string file, std::string_view text, std::vector<Heading> headings);

  // The same for every column, whatever its name. The header is the first row below any titles.
  Sheet(std::string file, std::string_view text);

  [[nodiscard]] std::size_t columns() const { return headings_.size(); }
  [[nodiscard]] const std::string& heading(std::size_t column) const {
    return headings_[column].name;
  }
  [[nodiscard]] std::size_t header_line() const { return header_.line; }
  // Before the first row is read.
  void expect_numbers(std::size_t column) { headings_[column].is_numeric = true; }

  // Moves to the next row that is not blank. Numbers are certain only once it has given false.
  [[nodiscard]] bool next();

  [[nodiscard]] std::size_t line() const { return row_.line; }
  // Without the spaces around it.
  [[nodiscard]] const std::string& text(std::size_t column) const {
    return row_.cells[places_[column]];
  }
  // From -`largest` to `largest`.
  [[nodiscard]] double number(std::size_t column, double largest) const;
  [[noreturn]] void refuse(std::size_t line, const std::string& cause) const;

 private:
  // The first number that has a decimal mark.
  struct Decimal {
    std::string text;
    std::size_t line = 0;
    char mark = 0;
  };

  void find_header(std::string_view text);
  [[nodiscard]] std::vector<std::string> missing_from(const CsvRow& row) const;
  [[nodiscard]] std::vector<std::size_t> places_in(const CsvRow& header) const;
  // Gives whether the row holds data.
  [[nodiscard]] bool check_row();
  void check_unnamed_columns() const;
  void check_decimal_marks();
  void check_end() const;

  std::string file_;
  std::vector<Heading> headings_;
  MemoryCharge memory_;
  CsvReader reader_;
  CsvRow header_;
  std::vector<std::size_t> places_;          // Of the headings.
  std::vector<std::size_t> unnamed_places_;  // That must be empty, since every column is wanted.
  CsvRow row_;
  bool has_rows_ = false;
  std::optional<Decimal> first_decimal_;
  bool is_mark_certain_ = false;
};

}  // namespace conatus::data
