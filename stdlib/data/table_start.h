// Finds the header and the separator of a table whose columns are not known in advance.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace conatus::data {

struct TableStart {
  char separator = ',';
  std::size_t line = 0;  // Zero if the text has no rows.
};

// Titles, remarks and empty rows may come first. The line is the first row of the table, which the
// caller may find to be data rather than names.
[[nodiscard]] TableStart find_table_start(const std::string& file, std::string_view text);

}  // namespace conatus::data
