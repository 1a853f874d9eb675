#include "tools/sweep/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace conatus::engine::sweeps {
namespace {

// The chance that |t| is below sqrt(freedom) * tan(angle), which is a finite series.
// Boost.Math is not used: it calculates at start-up, and there it aborts under Valgrind.
double chance_within(double angle, std::size_t freedom) {
  const bool is_odd = freedom % 2 == 1;
  const double cosine = std::cos(angle);
  double term = is_odd ? cosine : 1;
  double sum = 0;
  for (std::size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return is_odd ? (angle + (std::sin(angle) * sum)) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

double t_for_95_percent(std::size_t freedom) {
  constexpr int halvings = 40;
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int count = 0; count < halvings; ++count) {
    const double middle = (low + high) / 2;
    (chance_within(middle, freedom) < 0.95 ? low : high) = middle;
  }
  return std::sqrt(static_cast<double>(freedom)) * std::tan(low);
}

Estimate estimate_of(std::vector<double> values) {
  const std::size_t not_finite =
      std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {.not_finite = not_finite};
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (values.size() == 1) return {1, mean, 0, not_finite};
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double t = t_for_95_percent(values.size() - 1);
  return {values.size(), mean, t * std::sqrt(squares / (count - 1) / count), not_finite};
}

}  // namespace

Series estimate(const Design& design, const Results& results, const std::string& metric,
                bool of_problems) {
  Series series{metric};
  std::vector<double> values;
  for (std::size_t run = 0; run < design.runs(); ++run) {
    const std::optional<Row>& row = results.of(run);
    if (row && row->has_problems() == of_problems && row->metrics.contains(metric))
      values.push_back(row->metrics.at(metric));
    if ((run + 1) % design.seeds() == 0)
      series.by_condition.push_back(estimate_of(std::exchange(values, {})));
  }
  return series;
}

std::string summary_text(const Design& design, const std::vector<Series>& all, bool of_problems) {
  std::size_t width = 0;
  for (const Series& series : all) width = std::max(width, series.metric.size());
  std::string text = of_problems
                         ? "Means of the runs with problems, which are not among those above\n"
                         : "Means, with 95% intervals\n";
  for (std::size_t condition = 0; condition < design.conditions(); ++condition) {
    const auto has_runs = [&](const Series& series) {
      const Estimate& each = series.by_condition[condition];
      return each.count + each.not_finite > 0;
    };
    if (of_problems && std::ranges::none_of(all, has_runs)) continue;
    if (!design.variations().empty())
      text += fmt::format("{}\n", fmt::join(design.settings_of(condition), " "));
    for (const Series& series : all) {
      const auto [count, mean, margin, not_finite] = series.by_condition[condition];
      text += fmt::format(
          "  {:<{}} {:>11} {:<11} {} run{}{}\n", series.metric, width,
          count > 0 ? fmt::format("{:.5g}", mean) : "-",
          count > 1 ? fmt::format("± {:.3g}", margin) : "", count, count == 1 ? "" : "s",
          not_finite > 0 ? fmt::format(", without {} that gave nan or inf", not_finite) : "");
    }
  }
  return text;
}

}  // namespace conatus::engine::sweeps
