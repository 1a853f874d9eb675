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
  std::size_t not_finite = 0;
};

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
// rest.
[[nodiscard]] std::string plot_svg(const Design& design, const std::vector<Series>& all);

}  // namespace conatus::engine::sweeps
