// A mean over runs, with its interval.
#pragma once

#include <cstddef>
#include <vector>

namespace conatus::engine::tables {

struct Estimate {
  std::size_t count = 0;  // Of the runs that gave a finite value.
  double mean = 0;
  double margin = 0;  // Half of the 95% interval, by Student's t. Zero for a single run.
  std::size_t not_finite = 0;
};

[[nodiscard]] Estimate estimate_of(std::vector<double> values);

}  // namespace conatus::engine::tables
