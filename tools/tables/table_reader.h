// Reads a table a row at a time, as we wrote it or as a spreadsheet has saved it since.
#pragma once

#include <filesystem>
#include <fstream>

#include "tools/tables/row_batch.h"

namespace conatus::engine::tables {

// It throws Error.
class TableReader {
 public:
  struct Position {
    std::streamoff offset = 0;
    std::size_t line = 1;
  };

  explicit TableReader(const std::filesystem::path& path);

  // Whether its header starts with `seed`, and has `t` and `agent`. Otherwise it has no rows.
  [[nodiscard]] bool is_table() const { return key_size_ > 0; }
  [[nodiscard]] const Cells& columns() const { return columns_; }
  // The number of columns before `t`.
  [[nodiscard]] std::size_t key_size() const { return key_size_; }

  // The cells are as we would write them. It skips blank rows, and a last one that was cut short.
  [[nodiscard]] bool next(Cells& row);
  // Whether all that it has read is just as we would write it.
  [[nodiscard]] bool is_untouched() const { return is_untouched_; }
  [[nodiscard]] Position position() const { return position_; }
  void seek(Position position);
  // For the last row.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  [[nodiscard]] bool read_record(Cells& cells);
  void restore(std::string& cell, bool is_fixed) const;

  std::string name_;
  std::ifstream file_;
  char separator_ = ',';
  char line_end_ = '\n';          // Excel for the Mac once wrote \r alone.
  bool has_row_numbers_ = false;  // R and pandas add them, in a first column with no name.
  Cells columns_;
  std::size_t key_size_ = 0;
  Position position_;
  std::size_t record_line_ = 1;
  std::string record_;  // With its line end, if it has one.
  bool is_untouched_ = true;
};

// The same text for the same key, whether a spreadsheet has made 1 into 1.0 or true into TRUE.
[[nodiscard]] std::string comparable_key(const Cells& row, std::size_t key_size);

}  // namespace conatus::engine::tables
