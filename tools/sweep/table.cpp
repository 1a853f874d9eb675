#include "tools/sweep/table.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

#include "conatus/value.h"
#include "stdlib/data/sheet.h"
#include "tools/cli/options.h"

namespace conatus::engine::sweeps {
namespace {

// Version 1 has an apostrophe before -inf, and a spreadsheet may put = there.
std::optional<double> number_in_cell(const std::string& cell) {
  std::string text(absl::StripAsciiWhitespace(cell));
  if (text.starts_with('\'') || text.starts_with('=')) text.erase(0, 1);
  std::ranges::replace(text, ',', '.');
  return cli::parse_number<double>(text);
}

bool is_blank_cell(const std::string& cell) { return absl::StripAsciiWhitespace(cell).empty(); }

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
  if (rows_.empty() || rows_.front().cells.front() != "seed") return;
  header_ = std::move(rows_.front());
  rows_.erase(rows_.begin());
  has_decimal_commas_ = separator == ';' || std::ranges::any_of(rows_, [](const data::CsvRow& row) {
                          return std::ranges::any_of(row.cells, proves_decimal_comma);
                        });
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
