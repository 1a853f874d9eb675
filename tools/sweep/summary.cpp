#include "tools/sweep/summary.h"

#include <fmt/format.h>

#include <algorithm>

namespace conatus::engine::sweeps {

Series estimate(const Design& design, const Results& results, const std::string& metric,
                bool of_problems) {
  Series series{metric};
  std::vector<double> values;
  for (std::size_t run = 0; run < design.runs(); ++run) {
    const std::optional<Row>& row = results.of(run);
    if (row && row->has_problems() == of_problems && row->metrics.contains(metric))
      values.push_back(row->metrics.at(metric));
    if ((run + 1) % design.seeds() == 0)
      series.by_condition.push_back(tables::estimate_of(std::exchange(values, {})));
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
