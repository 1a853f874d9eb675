// A table in a CSV file, as people and their spreadsheets save one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "stdlib/data/csv.h"

namespace conatus::data {

// Only ASCII letters change.
[[nodiscard]] std::string lower_case(std::string_view text);
// In lower case, without spaces, hyphens or underscores, so that "Target X" matches target_x.
[[nodiscard]] std::string plain_name(std::string_view name);
// As 1,234 and 12.500 may, and 0.125 and 1.5 may not.
[[nodiscard]] bool may_group_thousands(std::string_view number);

// Holds the columns that were asked for, in that order, and the rows that are not blank. Whatever
// it refuses, it throws as an Error that starts with "file:line: ".
class Sheet {
 public:
  struct Heading {
    std::string name;
    bool is_numeric = false;
  };

  // The header is the first line that names every heading, with commas, semicolons or tabs.
  Sheet(std::string file, std::string_view text, std::vector<Heading> headings);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] std::size_t line(std::size_t row) const { return rows_[row].line; }
  // Without the spaces around it.
  [[nodiscard]] const std::string& text(std::size_t row, std::size_t column) const {
    return rows_[row].cells[column];
  }
  // From -`largest` to `largest`.
  [[nodiscard]] double number(std::size_t row, std::size_t column, double largest) const;
  [[noreturn]] void refuse(std::size_t row, const std::string& cause) const;

 private:
  [[noreturn]] void refuse_line(std::size_t line, const std::string& cause) const;
  [[nodiscard]] std::vector<CsvRow> rows_from_header(std::string_view text);
  [[nodiscard]] std::vector<std::string> missing_from(const CsvRow& row) const;
  [[nodiscard]] std::vector<std::size_t> places_in(const CsvRow& header) const;
  void check_decimal_marks() const;

  std::string file_;
  std::vector<Heading> headings_;
  char separator_ = ',';
  std::vector<CsvRow> rows_;
};

}  // namespace conatus::data
