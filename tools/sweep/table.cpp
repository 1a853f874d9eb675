#include "tools/sweep/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "conatus/value.h"
#include "stdlib/data/sheet.h"
#include "tools/cli/options.h"

namespace conatus::engine::sweeps {
namespace {

// Version 1 has an apostrophe before -inf, and a spreadsheet may put = there.
std::optional<double> number_in_cell(const std::string& cell) {
  std::string text = data::trimmed(cell);
  if (text.starts_with('\'') || text.starts_with('=')) text.erase(0, 1);
  const std::optional<double> finite = data::parse_number(text);
  return finite ? finite : cli::parse_number<double>(text);
}

bool is_blank_cell(const std::string& cell) { return data::trimmed(cell).empty(); }

bool is_padded_fixed_name(const std::string& name) {
  const std::string bare = data::trimmed(name);
  return bare != name && (bare == "seed" || bare == "problems");
}

bool proves_decimal_comma(const std::string& cell) {
  return cell.find(',') != std::string::npos && number_in_cell(cell) &&
         !data::may_group_thousands(cell);
}

}  // namespace

Table::Table(std::string file, std::string_view text) : file_(std::move(file)) {
  constexpr std::string_view separators = ",;\t";
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const bool has_hint = first_line.starts_with("sep=") || first_line.starts_with("\"sep=");
  const std::size_t mark = text.find_first_of(separators);
  const char separator = mark != std::string_view::npos ? text[mark] : ',';
  rows_ = data::read_csv(file_, text, separator);
  std::erase_if(rows_, [&](const data::CsvRow& row) {
    return (has_hint && row.line == 1) || std::ranges::all_of(row.cells, is_blank_cell);
  });
  if (rows_.empty()) return;
  std::vector<std::string>& names = rows_.front().cells;
  // A metric's name may start with a space, but `seed` and `problems` do only if all are padded.
  if (std::ranges::any_of(names, is_padded_fixed_name))
    std::ranges::transform(names, names.begin(), data::trimmed);
  if (std::ranges::count(names, "seed") == 0) return;
  const auto is_numbered = [](const data::CsvRow& row) {
    return data::is_row_number(row.cells.front());
  };
  if (names.front().empty() && std::ranges::all_of(rows_, is_numbered)) {
    for (data::CsvRow& row : rows_) row.cells.erase(row.cells.begin());
  }
  header_ = std::move(rows_.front());
  rows_.erase(rows_.begin());
  has_decimal_commas_ = separator == ';' || std::ranges::any_of(rows_, [](const data::CsvRow& row) {
                          return std::ranges::any_of(row.cells, proves_decimal_comma);
                        });
}

void Table::put_first(std::span<const std::string> names) {
  std::vector<std::string>& header = header_.cells;
  if (std::ranges::any_of(
          names, [&](const std::string& name) { return std::ranges::count(header, name) == 0; }))
    return;
  for (const std::string& name : names | std::views::reverse) {
    const std::ptrdiff_t place = std::ranges::find(header, name) - header.begin();
    const auto move_to_front = [&](std::vector<std::string>& cells) {
      if (place < std::ssize(cells))
        std::rotate(cells.begin(), cells.begin() + place, cells.begin() + place + 1);
    };
    for (data::CsvRow& row : rows_) move_to_front(row.cells);
    move_to_front(header);
  }
}

std::optional<double> Table::number(const data::CsvRow& row, std::size_t column) const {
  const std::string& cell = row.cells[column];
  const std::optional<double> number = number_in_cell(cell);
  if (number && !has_decimal_commas_ && cell.find(',') != std::string::npos)
    refuse(row, cell + " may have decimals or thousands; write it with a point, or with no comma");
  return number;
}

void Table::refuse(const data::CsvRow& row, const std::string& cause) const {
  throw Error(fmt::format("{}:{}: {}", file_, row.line, cause));
}

}  // namespace conatus::engine::sweeps
