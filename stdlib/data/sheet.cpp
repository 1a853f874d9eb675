#include "stdlib/data/sheet.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "conatus/value.h"
#include "runtime/math/read_number.h"
#include "stdlib/data/table_start.h"

namespace conatus::data {
namespace {

bool read_trimmed(CsvReader& reader, CsvRow& row) {
  if (!reader.next(row)) return false;
  std::ranges::transform(row.cells, row.cells.begin(), trimmed);
  return true;
}

bool are_blank(std::span<const std::string> cells) {
  return std::ranges::all_of(cells, &std::string::empty);
}

// A row of data may start with # too, as a colour does. It has at least the `needed` cells.
bool is_remark(const CsvRow& row, std::size_t needed, std::size_t width) {
  const std::string& first = row.cells.front();
  if (row.cells.size() == 1 && is_code_fence(first)) return true;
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

}  // namespace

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

std::optional<double> parse_number(std::string text) {
  constexpr std::string_view typeset_minus = "\u2212";
  if (text.starts_with(typeset_minus)) text.replace(0, typeset_minus.size(), "-");
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = math::read_number(text, number);
  if (problem != std::errc() || stop != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

bool looks_like_number(std::string_view cell) {
  if (cell.find_first_of("0123456789") == std::string_view::npos) return false;
  std::string bare = absl::StrReplaceAll(std::string(cell), {{"$", ""},
                                                             {"\u20AC", ""},
                                                             {"\u00A3", ""},
                                                             {"\u00A5", ""},
                                                             {"%", ""},
                                                             {"(", ""},
                                                             {")", ""},
                                                             {"\u00A0", " "},
                                                             {"\u202F", " "},
                                                             {"\u2019", "'"}});
  bare = trimmed(bare);
  if (parse_number(bare)) return true;
  // Takes out each mark that has exactly three digits after it.
  for (std::size_t mark = bare.find_first_of(",. '"); mark != std::string::npos;
       mark = bare.find_first_of(",. '", mark + 1)) {
    if (std::min(bare.find_first_not_of("0123456789", mark + 1), bare.size()) == mark + 4)
      bare.erase(mark, 1);
  }
  return parse_number(bare).has_value();
}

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
    : file_(std::move(file)), headings_(std::move(headings)), memory_(file_), reader_(file_, text) {
  memory_.add(text.size());
  find_header(text);
  places_ = places_in(header_);
}

Sheet::Sheet(std::string file, std::string_view text)
    : file_(std::move(file)), memory_(file_), reader_(file_, text) {
  constexpr std::size_t most_columns = 1000;
  memory_.add(text.size());
  const TableStart start = find_table_start(file_, text);
  reader_ = CsvReader(file_, text, start.separator);
  while (header_.line < start.line && read_trimmed(reader_, header_)) {
  }
  for (std::size_t place = 0; place < header_.cells.size(); ++place) {
    if (!header_.cells[place].empty()) {
      headings_.push_back({header_.cells[place]});
      places_.push_back(place);
    } else {
      unnamed_places_.push_back(place);
    }
  }
  if (headings_.empty()) refuse(1, "expected a header, with a name for each column");
  if (headings_.size() > most_columns)
    refuse(header_.line, fmt::format("a table may have {} columns", most_columns));
}

bool Sheet::next() {
  while (read_trimmed(reader_, row_)) {
    if (!check_row()) continue;
    has_rows_ = true;
    check_unnamed_columns();
    check_decimal_marks();
    return true;
  }
  check_end();
  return false;
}

bool Sheet::check_row() {
  const std::size_t width = header_.cells.size();
  if (std::ranges::any_of(row_.cells, [&](const std::string& cell) {
        return holds_rows(cell, reader_.separator(), width);
      }))
    refuse(line(), "a quote here takes the rows below into its cell; remove it");
  if (are_blank(row_.cells) || is_remark(row_, std::ranges::max(places_) + 1, width) ||
      std::ranges::equal(row_.cells, header_.cells, {}, plain_name, plain_name))
    return false;
  if (row_.cells.size() > width && !are_blank(std::span(row_.cells).subspan(width)))
    refuse(line(), fmt::format("this row has {} cells, but the header on line {} has {}",
                               row_.cells.size(), header_.line, width));
  row_.cells.resize(width);
  // The decoder took it for a remark, and so let stray bytes pass.
  if (row_.cells.front().starts_with('#') && std::ranges::any_of(places_, [&](std::size_t place) {
        return row_.cells[place].find("\uFFFD") != std::string::npos;
      }))
    refuse(
        line(),
        "this row is not UTF-8; save the file as UTF-8, or name its encoding with --encoding NAME");
  return true;
}

void Sheet::find_header(std::string_view text) {
  std::size_t likeliest_line = 1;
  std::vector<std::string> fewest_missing = missing_from({});
  std::string broken_quote;
  for (const char separator : {',', ';', '\t'}) {
    reader_ = CsvReader(file_, text, separator);
    try {
      while (read_trimmed(reader_, header_)) {
        std::vector<std::string> missing = missing_from(header_);
        if (missing.empty()) return;
        if (missing.size() >= fewest_missing.size()) continue;
        fewest_missing = std::move(missing);
        likeliest_line = header_.line;
      }
    } catch (const Error& error) {
      broken_quote = error.what();  // It may be whole with another separator.
    }
  }
  if (!broken_quote.empty()) throw Error(broken_quote);
  const char* cause = fewest_missing.size() < headings_.size()
                          ? "the header has no column named"
                          : "expected a header, with commas, semicolons or tabs between";
  refuse(likeliest_line, fmt::format("{} {}", cause, fmt::join(fewest_missing, ", ")));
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
      refuse(header.line, fmt::format("columns {} and {} are both named {}; rename one",
                                      places[before] + 1, places.back() + 1, heading.name));
  }
  return places;
}

void Sheet::check_unnamed_columns() const {
  for (const std::size_t place : unnamed_places_) {
    const std::string& cell = row_.cells[place];
    if (place == 0 ? is_row_number(cell) : cell.empty()) continue;
    refuse(line(), fmt::format("column {} has {:?}, but the header on line {} gives it no name",
                               place + 1, cell, header_.line));
  }
}

// A file has one decimal mark.
void Sheet::check_decimal_marks() {
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    const std::string& cell = text(column);
    const std::size_t place = cell.find_first_of(".,");
    if (!headings_[column].is_numeric || place == std::string::npos || !parse_number(cell))
      continue;
    if (!first_decimal_) first_decimal_ = Decimal{cell, line(), cell[place]};
    if (cell[place] != first_decimal_->mark)
      refuse(line(),
             fmt::format("{} is {}, but line {} has {}; use one decimal mark, and no "
                         "thousands separators",
                         headings_[column].name, cell, first_decimal_->line, first_decimal_->text));
    is_mark_certain_ = is_mark_certain_ || !may_group_thousands(cell);
  }
}

// Unless the decimal mark is the usual one for commas or semicolons, some number must have shown
// that it does not group thousands.
void Sheet::check_end() const {
  if (!has_rows_) refuse(header_.line, "there are no rows under this header");
  const char separator = reader_.separator();
  if (first_decimal_ && !is_mark_certain_ &&
      (separator == '\t' || first_decimal_->mark != (separator == ';' ? ',' : '.')))
    refuse(first_decimal_->line,
           fmt::format("{} may have decimals or thousands; write it with no thousands "
                       "separator, or with another number of decimals",
                       first_decimal_->text));
}

double Sheet::number(std::size_t column, double largest) const {
  const std::string& cell = text(column);
  const std::string& name = headings_[column].name;
  const std::optional<double> parsed = parse_number(cell);
  if (!parsed)
    refuse(line(), fmt::format("{} needs a finite number, but {}", name,
                               cell.empty() ? "is empty" : fmt::format("is {:?}", cell)));
  if (std::abs(*parsed) > largest)
    refuse(line(),
           fmt::format("{0} needs a number from -{1:g} to {1:g}, but is {2}", name, largest, cell));
  if (std::abs(*parsed) >= 0x1p53 && cell.find_first_of(".,eE") == std::string::npos &&
      !cell.ends_with(fmt::format("{:.0f}", std::abs(*parsed))))
    refuse(line(), fmt::format("{} is {}, which would be rounded, since whole numbers are exact "
                               "only up to 2^53",
                               name, cell));
  return *parsed;
}

void Sheet::refuse(std::size_t line, const std::string& cause) const {
  throw Error(fmt::format("{}:{}: {}", file_, line, cause));
}

}  // namespace conatus::data
