// Means and their intervals, as text and as a drawing.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/sweep/results.h"
#include "tools/tables/bands.h"

namespace conatus::engine::sweeps {

using tables::Estimate;

struct Series {
  std::string metric;
  std::vector<Estimate> by_condition;
};

// Of the runs that had problems, or of the others.
[[nodiscard]] Series estimate(const Design& design, const Results& results,
                              const std::string& metric, bool of_problems);
// For the runs that had problems, it leaves out the conditions that have none.
[[nodiscard]] std::string summary_text(const Design& design, const std::vector<Series>& all,
                                       bool of_problems);
// A panel for each metric, against the first variation, with a line for each combination of the
// rest. Then one for each series over time, with a band for each condition.
[[nodiscard]] std::string plot_svg(const Design& design, const std::vector<Series>& all,
                                   const tables::Bands& bands);

}  // namespace conatus::engine::sweeps
