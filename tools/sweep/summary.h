// Means and their intervals, as text and as a drawing.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/sweep/results.h"

namespace conatus::engine::sweeps {

struct Estimate {
  std::size_t count = 0;  // Of the runs that gave a finite value.
  double mean = 0;
  double margin = 0;  // Half of the 95% interval, by Student's t. Zero for a single run.
};

struct Series {
  std::string metric;
  std::vector<Estimate> by_condition;
};

[[nodiscard]] Series estimate(const Design& design, const Results& results,
                              const std::string& metric);
[[nodiscard]] std::string summary_text(const Design& design, const std::vector<Series>& all);
// A panel for each metric, against the first variation, with a line for each combination of the
// rest.
[[nodiscard]] std::string plot_svg(const Design& design, const std::vector<Series>& all);

}  // namespace conatus::engine::sweeps
