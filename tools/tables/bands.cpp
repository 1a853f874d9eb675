#include "tools/tables/bands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conatus/value.h"
#include "stdlib/data/sheet.h"
#include "tools/cli/options.h"
#include "tools/tables/table_reader.h"

namespace conatus::engine::tables {
namespace {

using SeriesPoints = std::vector<std::pair<double, double>>;  // Times and values.
// By condition, and then by the run's key.
using SeriesRuns = std::map<std::size_t, std::map<std::string, SeriesPoints>>;

// Those of the runs themselves, unless there are more than a plot can show.
std::vector<double> times_to_plot(const SeriesRuns& runs) {
  constexpr std::size_t most = 500;
  std::vector<double> times;
  for (const auto& [condition, by_key] : runs) {
    for (const auto& [key, points] : by_key)
      for (const auto& [time, value] : points) times.push_back(time);
  }
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  if (times.size() <= most) return times;
  std::vector<double> even;
  even.reserve(most);
  for (std::size_t step = 0; step < most; ++step)
    even.push_back(std::lerp(times.front(), times.back(), static_cast<double>(step) / (most - 1)));
  return even;
}

Bands::Chart chart_of(SeriesRuns& runs) {
  Bands::Chart chart = {times_to_plot(runs)};
  for (auto& [condition, by_key] : runs) {
    for (auto& [key, points] : by_key)
      std::ranges::stable_sort(points, {}, &SeriesPoints::value_type::first);
    for (const double time : chart.times) {
      std::vector<double> values;
      for (const auto& [key, points] : by_key) {
        const auto later =
            std::ranges::upper_bound(points, time, {}, &SeriesPoints::value_type::first);
        if (later != points.begin()) values.push_back(later[-1].second);
      }
      chart.estimates[condition].push_back(estimate_of(std::move(values)));
    }
  }
  return chart;
}

double number_under(const TableReader& reader, const Cells& row, std::size_t column) {
  std::optional<double> number = cli::parse_number<double>(row[column]);
  if (!number) number = data::parse_number(data::trimmed(row[column]));
  if (!number || (column == reader.key_size() && !std::isfinite(*number))) {
    reader.refuse(fmt::format("expected a number for {}, but got {:?}", reader.columns()[column],
                              row[column]));
  }
  return *number;
}

}  // namespace

Bands read_bands(const std::filesystem::path& path,
                 absl::FunctionRef<bool(const std::string& key)> is_wanted) {
  TableReader reader(path);
  const Cells& columns = reader.columns();
  const auto place_of = [&](const std::string& field) {
    // The field has a prefix if a varied parameter has its name.
    auto found = std::ranges::find(columns, "field_" + field);
    if (found == columns.end()) found = std::ranges::find(columns, field);
    if (reader.is_table() && found != columns.end())
      return static_cast<std::size_t>(found - columns.begin());
    throw Error(path.generic_string() +
                " is not a table of series in UTF-8, whose header has seed, any parameters, t, "
                "agent, name and value, in that order and in lower case; a sweep writes one if "
                "its runs call conatus.series");
  };
  const std::size_t name = place_of("name");
  const std::size_t value = place_of("value");
  Bands bands;
  std::map<std::string, std::size_t> numbers;  // Of the conditions.
  std::map<std::string, SeriesRuns> series;
  for (Cells row; reader.next(row);) {
    const std::string key = comparable_key(row, reader.key_size());
    if (!is_wanted(key)) continue;
    const auto [condition, is_new] = numbers.try_emplace(
        key.substr(std::min(key.find(','), key.size())), bands.conditions.size());
    if (is_new) {
      std::string& label = bands.conditions.emplace_back();
      for (std::size_t column = 1; column < reader.key_size(); ++column)
        label += fmt::format("{}{}={}", column > 1 ? ", " : "", columns[column], row[column]);
    }
    const double time = number_under(reader, row, reader.key_size());
    series[data::trimmed(row[name])][condition->second][key].emplace_back(
        time, number_under(reader, row, value));
  }
  for (auto& [each, runs] : series) bands.charts[each] = chart_of(runs);
  return bands;
}

}  // namespace conatus::engine::tables
