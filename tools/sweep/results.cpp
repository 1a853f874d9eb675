#include "tools/sweep/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "runtime/term/text.h"
#include "stdlib/data/csv.h"
#include "stdlib/data/sheet.h"
#include "tools/cli/options.h"

namespace conatus::engine::sweeps {
namespace {

std::string cell_of(const Value& value) {
  return value.kind() == Value::Kind::number ? text_of(value) : data::as_inert_text(text_of(value));
}

std::string without_apostrophe(const std::string& cell) {
  return !cell.empty() && data::as_inert_text(cell.substr(1)) == cell ? cell.substr(1) : cell;
}

// Spaces around a cell are padding, unless the parameter has a value with those spaces.
std::string without_padding(const std::string& cell, const Variation& variation) {
  const std::string bare = data::trimmed(cell);
  const auto is_cell = [&](const Value& value) {
    return cell_of(value) == data::as_inert_text(cell);
  };
  return bare == cell || std::ranges::any_of(variation.values, is_cell) ? cell : bare;
}

// R writes NA for an empty cell.
bool is_missing_number(const std::string& cell) {
  const std::string bare = data::trimmed(cell);
  return bare.empty() || bare == "NA";
}

std::string number_text(double number) { return std::isnan(number) ? "nan" : text_of(number); }

std::optional<std::uint64_t> whole_in(const Table& table, const data::CsvRow& row,
                                      std::size_t column) {
  constexpr double largest_exact = 9e15;
  if (const auto exact = cli::parse_number<std::uint64_t>(row.cells[column])) return exact;
  const double number = table.number(row, column).value_or(NAN);
  if (number >= 0 && number <= largest_exact && number == std::floor(number))
    return static_cast<std::uint64_t>(number);
  return std::nullopt;
}

// A spreadsheet takes -inf for a formula, and saves the error that it gives.
bool is_spreadsheet_error(const std::string& cell) {
  return cell.starts_with('#') && (cell.ends_with('?') || cell.ends_with('!'));
}

}  // namespace

tables::RunKey run_key(const Design& design, std::size_t run) {
  tables::RunKey key = {.cells = {std::to_string(design.seed_of(run))}};
  for (const Variation& each : design.variations()) key.columns.push_back(each.name);
  for (const Value& value : design.values_of(run / design.seeds()))
    key.cells.push_back(cell_of(value));
  return key;
}

Results::Results(const Design& design)
    : design_(&design), key_columns_(run_key(design, 0).columns), by_run_(design.runs()) {
  while (std::ranges::count(key_columns_, problems_column_) > 0) problems_column_.insert(0, "run_");
}

std::vector<Results::Cells> Results::keys() const {
  std::vector<Cells> all;
  all.reserve(others_.size() + by_run_.size());
  for (const auto& [key, row] : others_) all.push_back(key);
  for (std::size_t run = 0; run < by_run_.size(); ++run) {
    if (by_run_[run]) all.push_back(key_of(run));
  }
  return all;
}

// A spreadsheet may have saved 1 as 1.0 and true as TRUE, and may have dropped an apostrophe.
Results::Cells Results::read_key(const Table& table, const data::CsvRow& row) const {
  const std::optional<std::uint64_t> seed = whole_in(table, row, 0);
  Cells key = {seed ? std::to_string(*seed) : data::as_inert_text(row.cells[0])};
  for (const Variation& each : design_->variations()) {
    const Value& example = each.values.front();
    const std::string cell = without_padding(row.cells[key.size()], each);
    const std::optional<double> number =
        example.kind() == Value::Kind::number ? table.number(row, key.size()) : std::nullopt;
    const bool is_truth = example.is("true", 0) || example.is("false", 0);
    key.push_back(number ? text_of(*number)
                         : data::as_inert_text(is_truth ? lower_case(cell) : cell));
  }
  return key;
}

Row Results::read_row(const Table& table, const data::CsvRow& row, bool is_version_1) {
  Row found;
  for (std::size_t column = key_columns_.size(); column < row.cells.size(); ++column) {
    const std::string& cell = row.cells[column];
    const std::string name = without_apostrophe(table.header().cells[column]);
    if (is_missing_number(cell) && name.empty()) continue;
    if (name.empty() && !table.number(row, column))
      table.refuse(row, fmt::format("{:?} is in a column with no name; move it elsewhere", cell));
    bool is_number = false;
    if (name == problems_column_ && !is_version_1) {
      found.problems = whole_in(table, row, column);
      is_number = found.problems.has_value();
    } else {
      const std::string& metric = column_for(name);
      const std::optional<double> number = table.number(row, column);
      if (number) found.metrics[metric] = *number;
      is_number = number.has_value();
    }
    if (!is_number && !is_missing_number(cell))
      table.refuse(row, fmt::format("expected a number for {}, but got {}", name, cell));
  }
  return found;
}

void Results::read(const Table& table, bool is_version_1) {
  const Cells& header = table.header().cells;
  if (std::ranges::mismatch(key_columns_, header).in1 != key_columns_.end()) {
    table.refuse(table.header(),
                 fmt::format("this sweep's columns start with {}", fmt::join(key_columns_, ",")));
  }
  std::map<Cells, std::size_t> runs;
  for (std::size_t run = 0; run < design_->runs(); ++run) runs.emplace(key_of(run), run);
  for (const data::CsvRow& row : table.rows()) {
    if (row.cells.size() != header.size())
      table.refuse(row,
                   fmt::format("expected {} cells, but got {}", header.size(), row.cells.size()));
    Cells key = read_key(table, row);
    const auto found = runs.extract(key);
    if (!found) {
      others_.emplace_back(std::move(key), read_row(table, row, is_version_1));
    } else if (std::ranges::none_of(std::span(row.cells).subspan(key.size()),
                                    is_spreadsheet_error)) {
      by_run_[found.mapped()] = read_row(table, row, is_version_1);
    }
  }
}

const std::string& Results::column_for(std::string metric) {
  while (metric == problems_column_ || std::ranges::count(key_columns_, metric) > 0)
    metric.insert(0, "metric_");
  return *metric_names_.insert(std::move(metric)).first;
}

void Results::add(std::size_t run, const Outcome& outcome) {
  Row row = {.problems = outcome.failed_goals};
  for (const auto& [name, value] : outcome.metrics) {
    const std::string& column = column_for(name);
    if (!row.metrics.emplace(column, value).second)
      throw Error(fmt::format("two metrics would have the column {}; rename one", column));
  }
  by_run_[run] = std::move(row);
}

std::size_t Results::runs_with_problems() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      by_run_, [](const std::optional<Row>& row) { return row && row->has_problems(); }));
}

std::string Results::line_of(Cells cells, const Row& row) const {
  for (const std::string& name : metric_names_) {
    const auto found = row.metrics.find(name);
    cells.push_back(found != row.metrics.end() ? number_text(found->second) : "");
  }
  cells.push_back(row.problems ? std::to_string(*row.problems) : "");
  return data::csv_line(cells);
}

std::string Results::csv() const {
  Cells header = key_columns_;
  std::ranges::transform(metric_names_, std::back_inserter(header), data::as_inert_text);
  header.push_back(problems_column_);
  std::string text = data::csv_line(header);
  for (const auto& [key, row] : others_) text += line_of(key, row);
  for (std::size_t run = 0; run < by_run_.size(); ++run) {
    if (const std::optional<Row>& row = by_run_[run]) text += line_of(key_of(run), *row);
  }
  return text;
}

}  // namespace conatus::engine::sweeps
