#include "stdlib/data/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "conatus/value.h"

namespace conatus::data {
namespace {

std::string trimmed(std::string_view cell) {
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : {" ", "\t", "\u00A0", "\u200B", "\uFEFF"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return std::string(cell);
}

bool are_blank(std::span<const std::string> cells) {
  return std::ranges::all_of(cells, &std::string::empty);
}

// A row of data may start with # too, as a colour does. It has at least the `needed` cells.
bool is_remark(const CsvRow& row, std::size_t needed, std::size_t width) {
  const std::string& first = row.cells.front();
  return first.starts_with('#') &&
         (row.cells.size() < needed || are_blank(std::span(row.cells).subspan(1)) ||
          (first.starts_with("# ") && row.cells.size() + 1 < width));
}

// A stray quote, such as a ditto mark, takes all up to the next one into its cell.
bool holds_rows(const std::string& cell, char separator, std::size_t width) {
  const std::size_t line_end = cell.find('\n');
  return line_end != std::string::npos &&
         std::ranges::count(cell.substr(line_end), separator) + 2 >=
             static_cast<std::ptrdiff_t>(std::max<std::size_t>(width, 3));
}

std::optional<double> parse_number(std::string text) {
  constexpr std::string_view typeset_minus = "\u2212";
  if (text.starts_with(typeset_minus)) text.replace(0, typeset_minus.size(), "-");
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number);
  if (problem != std::errc() || stop != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& each : lower)
    if (each >= 'A' && each <= 'Z') each = static_cast<char>(each - 'A' + 'a');
  return lower;
}

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char each) { return each == ' ' || each == '_' || each == '-'; });
  return plain;
}

bool may_group_thousands(std::string_view number) {
  const std::size_t first = number.find_first_of("0123456789");
  const std::size_t mark = number.find_first_of(".,");
  return first < mark && mark - first <= 3 && number[first] != '0' && number.size() - mark == 4;
}

Sheet::Sheet(std::string file, std::string_view text, std::vector<Heading> headings)
    : file_(std::move(file)), headings_(std::move(headings)) {
  std::vector<CsvRow> rows = rows_from_header(text);
  const CsvRow& header = rows.front();
  const std::vector<std::size_t> places = places_in(header);
  const std::size_t width = header.cells.size();
  for (CsvRow& row : std::span(rows).subspan(1)) {
    if (std::ranges::any_of(row.cells, [&](const std::string& cell) {
          return holds_rows(cell, separator_, width);
        }))
      refuse_line(row.line, "a quote here takes the rows below into its cell; remove it");
    if (are_blank(row.cells) || is_remark(row, std::ranges::max(places) + 1, width) ||
        std::ranges::equal(row.cells, header.cells, {}, plain_name, plain_name))
      continue;
    if (row.cells.size() > width && !are_blank(std::span(row.cells).subspan(width)))
      refuse_line(row.line, fmt::format("this row has {} cells, but the header on line {} has {}",
                                        row.cells.size(), header.line, width));
    row.cells.resize(width);
    CsvRow& kept = rows_.emplace_back(CsvRow{.line = row.line});
    for (const std::size_t place : places) kept.cells.push_back(row.cells[place]);
  }
  if (rows_.empty()) refuse_line(header.line, "there are no rows under this header");
  check_decimal_marks();
}

std::vector<CsvRow> Sheet::rows_from_header(std::string_view text) {
  std::size_t likeliest_line = 1;
  std::vector<std::string> fewest_missing = missing_from({});
  std::string broken_quote;
  for (const char separator : {',', ';', '\t'}) {
    std::vector<CsvRow> rows;
    try {
      rows = read_csv(file_, text, separator);
    } catch (const Error& error) {
      broken_quote = error.what();  // It may be whole with another separator.
    }
    for (CsvRow& row : rows) std::ranges::transform(row.cells, row.cells.begin(), trimmed);
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      std::vector<std::string> missing = missing_from(*row);
      if (missing.empty()) {
        separator_ = separator;
        rows.erase(rows.begin(), row);
        return rows;
      }
      if (missing.size() >= fewest_missing.size()) continue;
      fewest_missing = std::move(missing);
      likeliest_line = row->line;
    }
  }
  if (!broken_quote.empty()) throw Error(broken_quote);
  const char* cause = fewest_missing.size() < headings_.size()
                          ? "the header has no column named"
                          : "expected a header, with commas, semicolons or tabs between";
  refuse_line(likeliest_line, fmt::format("{} {}", cause, fmt::join(fewest_missing, ", ")));
}

std::vector<std::string> Sheet::missing_from(const CsvRow& row) const {
  std::vector<std::string> names(row.cells.size());
  std::ranges::transform(row.cells, names.begin(), plain_name);
  std::vector<std::string> missing;
  for (const Heading& heading : headings_)
    if (std::ranges::count(names, plain_name(heading.name)) == 0) missing.push_back(heading.name);
  return missing;
}

std::vector<std::size_t> Sheet::places_in(const CsvRow& header) const {
  std::vector<std::size_t> places;
  for (const Heading& heading : headings_) {
    const std::size_t before = places.size();
    for (std::size_t place = 0; place < header.cells.size(); ++place)
      if (plain_name(header.cells[place]) == plain_name(heading.name)) places.push_back(place);
    if (places.size() > before + 1)
      refuse_line(header.line, fmt::format("columns {} and {} are both named {}; rename one",
                                           places[before] + 1, places.back() + 1, heading.name));
  }
  return places;
}

// A file has one decimal mark. Unless it is the usual one for commas or semicolons, some number
// must show that it does not group thousands.
void Sheet::check_decimal_marks() const {
  const std::string* first = nullptr;
  std::size_t first_row = 0;
  char mark = 0;
  bool is_certain = false;
  for (std::size_t row = 0; row < size(); ++row) {
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      const std::string& cell = text(row, column);
      const std::size_t place = cell.find_first_of(".,");
      if (!headings_[column].is_numeric || place == std::string::npos || !parse_number(cell))
        continue;
      if (first == nullptr) std::tie(first, first_row, mark) = std::tuple(&cell, row, cell[place]);
      if (cell[place] != mark)
        refuse(row, fmt::format("{} is {}, but line {} has {}; use one decimal mark, and no "
                                "thousands separators",
                                headings_[column].name, cell, line(first_row), *first));
      is_certain = is_certain || !may_group_thousands(cell);
    }
  }
  if (first != nullptr && !is_certain &&
      (separator_ == '\t' || mark != (separator_ == ';' ? ',' : '.')))
    refuse(first_row, fmt::format("{} may have decimals or thousands; write it with no thousands "
                                  "separator, or with another number of decimals",
                                  *first));
}

double Sheet::number(std::size_t row, std::size_t column, double largest) const {
  const std::string& cell = text(row, column);
  const std::string& name = headings_[column].name;
  const std::optional<double> parsed = parse_number(cell);
  if (!parsed)
    refuse(row, fmt::format("{} needs a finite number, but {}", name,
                            cell.empty() ? "is empty" : fmt::format("is {:?}", cell)));
  if (std::abs(*parsed) > largest)
    refuse(row,
           fmt::format("{0} needs a number from -{1:g} to {1:g}, but is {2}", name, largest, cell));
  return *parsed;
}

void Sheet::refuse(std::size_t row, const std::string& cause) const {
  refuse_line(line(row), cause);
}

void Sheet::refuse_line(std::size_t line, const std::string& cause) const {
  throw Error(fmt::format("{}:{}: {}", file_, line, cause));
}

}  // namespace conatus::data
