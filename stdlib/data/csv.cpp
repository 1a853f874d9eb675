#include "stdlib/data/csv.h"

#include <fmt/format.h>

#include <algorithm>

#include "conatus/value.h"

namespace conatus::data {
namespace {

// Takes a quoted cell off the front of `text`. Gives false if it never ends.
bool take_quoted(std::string_view& text, std::string& cell) {
  if (const std::size_t first = text.find_first_not_of(' ');
      first < text.size() && text[first] == '"')
    text.remove_prefix(first);
  while (text.starts_with('"')) {
    const std::size_t end = text.find('"', 1);
    if (end == std::string_view::npos) return false;
    cell += text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    if (text.starts_with('"')) cell += '"';
  }
  return true;
}

}  // namespace

bool CsvReader::next(CsvRow& row) {
  // Each takes 32 bytes, however empty.
  constexpr std::size_t most_cells = 1'000'000;
  for (; rest_.starts_with('\n'); rest_.remove_prefix(1)) ++line_;
  if (rest_.empty()) return false;
  row.line = line_;
  row.cells.clear();
  const auto ends_cell = [&](char each) { return each == separator_ || each == '\n'; };
  for (bool has_more = true; has_more;) {
    if (row.cells.size() == most_cells)
      throw Error(fmt::format("{}:{}: a row may have {} cells", file_, row.line, most_cells));
    std::string& cell = row.cells.emplace_back();
    if (!take_quoted(rest_, cell))
      throw Error(fmt::format("{}:{}: this quote is never closed", file_, line_));
    line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
    const std::string_view plain(rest_.begin(), std::ranges::find_if(rest_, ends_cell));
    cell += plain;
    rest_.remove_prefix(plain.size());
    has_more = rest_.starts_with(separator_);
    if (has_more) rest_.remove_prefix(1);
  }
  return true;
}

std::vector<CsvRow> read_csv(const std::string& file, std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  CsvReader reader(file, text, separator);
  for (CsvRow row; reader.next(row);) rows.push_back(row);
  return rows;
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    // Some spreadsheets split at semicolons or tabs too.
    const bool is_quoted = cell.find_first_of(",;\t\"\r\n") != std::string::npos ||
                           (cell.empty() && cells.size() == 1);  // Or it would be no row.
    if (is_quoted) line += '"';
    for (const char each : cell) line.append(each == '"' ? 2 : 1, each);
    if (is_quoted) line += '"';
  }
  return line + '\n';
}

std::string as_inert_text(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_risky =
      first != std::string::npos && text.find_first_of("=+-@\t\r\n", first) == first;
  return is_risky ? '\'' + text : text;
}

}  // namespace conatus::data
