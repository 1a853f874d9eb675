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

std::vector<CsvRow> read_csv(const std::string& file, std::string_view text, char separator) {
  const std::string ends = {separator, '\n'};
  std::vector<CsvRow> rows;
  for (std::size_t line = 1; !text.empty(); ++line) {
    CsvRow row{.line = line};
    for (bool has_more = !text.starts_with('\n'); has_more;) {
      std::string& cell = row.cells.emplace_back();
      if (!take_quoted(text, cell))
        throw Error(fmt::format("{}:{}: this quote is never closed", file, line));
      line += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
      const std::string_view plain = text.substr(0, text.find_first_of(ends));
      cell += plain;
      text.remove_prefix(plain.size());
      has_more = text.starts_with(separator);
      if (has_more) text.remove_prefix(1);
    }
    if (!text.empty()) text.remove_prefix(1);
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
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
