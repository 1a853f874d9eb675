#include "tools/sweep/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "runtime/term/text.h"
#include "stdlib/data/csv.h"
#include "tools/cli/options.h"

namespace conatus::engine::sweeps {
namespace {

std::string cell_of(const Value& value) {
  return value.kind() == Value::Kind::number ? text_of(value) : data::as_inert_text(text_of(value));
}

std::string without_apostrophe(const std::string& cell) {
  return !cell.empty() && data::as_inert_text(cell.substr(1)) == cell ? cell.substr(1) : cell;
}

// A spreadsheet may have saved 1 as 1.0, and true as TRUE.
std::string respelt(const std::string& cell, const Value& example) {
  const std::optional<double> number = cli::parse_number<double>(cell);
  if (number && example.kind() == Value::Kind::number) return text_of(*number);
  return example.is("true", 0) || example.is("false", 0) ? lower_case(cell) : cell;
}

}  // namespace

Results::Cells Results::key_columns() const {
  Cells columns = {"seed"};
  for (const Variation& each : design_->variations()) columns.push_back(each.name);
  return columns;
}

Results::Cells Results::key_of(std::size_t run) const {
  Cells key = {std::to_string(design_->seed_of(run))};
  for (const Value& value : design_->values_of(run / design_->seeds()))
    key.push_back(cell_of(value));
  return key;
}

void Results::read(const std::string& file, const std::string& text) {
  const std::vector<data::CsvRow> rows = data::read_csv(file, text);
  if (rows.empty()) return;
  const Cells& header = rows.front().cells;
  const Cells keys = key_columns();
  if (header.size() < keys.size() || !std::equal(keys.begin(), keys.end(), header.begin()))
    throw Error(fmt::format("{}:{}: this sweep's columns start with {}", file, rows.front().line,
                            fmt::join(keys, ",")));
  std::map<Cells, std::size_t> runs;
  for (std::size_t run = 0; run < design_->runs(); ++run) runs.emplace(key_of(run), run);
  for (const auto& [line, cells] : std::span(rows).subspan(1)) {
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    if (cells.size() != header.size())
      throw Error(fmt::format("{}:{}: expected {} cells, but got {}", file, line, header.size(),
                              cells.size()));
    Metrics metrics;
    for (std::size_t column = keys.size(); column < cells.size(); ++column) {
      const std::string& cell = cells[column];
      if (cell.empty() && header[column].empty()) continue;
      const std::string& name = *metric_names_.insert(without_apostrophe(header[column])).first;
      if (cell.empty()) continue;
      const std::optional<double> number = cli::parse_number<double>(without_apostrophe(cell));
      if (!number)
        throw Error(
            fmt::format("{}:{}: expected a number for {}, but got {}", file, line, name, cell));
      metrics[name] = *number;
    }
    Cells key = {cells[0].ends_with(".0") ? cells[0].substr(0, cells[0].size() - 2) : cells[0]};
    for (const Variation& each : design_->variations())
      key.push_back(respelt(cells[key.size()], each.values.front()));
    if (const auto found = runs.extract(key)) {
      by_run_[found.mapped()] = std::move(metrics);
    } else {
      others_.emplace_back(std::move(key), std::move(metrics));
    }
  }
}

void Results::add(std::size_t run, const Metrics& metrics) {
  const Cells keys = key_columns();
  Metrics& kept = by_run_[run].emplace();
  for (const auto& [name, value] : metrics)
    kept[*metric_names_.insert(std::ranges::count(keys, name) > 0 ? "metric_" + name : name)
              .first] = value;
}

std::string Results::line_of(Cells key, const Metrics& metrics) const {
  for (const std::string& name : metric_names_) {
    const auto found = metrics.find(name);
    const std::string number = found != metrics.end() ? text_of(found->second) : "";
    key.push_back(number.empty() || std::isfinite(found->second) ? number
                                                                 : data::as_inert_text(number));
  }
  return data::csv_line(key);
}

std::string Results::csv() const {
  Cells header = key_columns();
  std::ranges::transform(metric_names_, std::back_inserter(header), data::as_inert_text);
  std::string text = data::csv_line(header);
  for (const auto& [key, metrics] : others_) text += line_of(key, metrics);
  for (std::size_t run = 0; run < by_run_.size(); ++run) {
    if (const std::optional<Metrics>& metrics = by_run_[run])
      text += line_of(key_of(run), *metrics);
  }
  return text;
}

}  // namespace conatus::engine::sweeps
