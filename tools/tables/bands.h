// The mean of each series over the seeds of a sweep, with its interval.
#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <map>

#include "tools/tables/estimate.h"
#include "tools/tables/row_batch.h"

namespace conatus::engine::tables {

struct Bands {
  struct Chart {
    std::vector<double> times;
    // By condition, and then by time. A run's series keeps its value until its next point, and
    // after its last.
    std::map<std::size_t, std::vector<Estimate>> estimates;
  };

  std::vector<std::string> conditions;  // Such as "spread=0.1, contacts=6", as they come.
  std::map<std::string, Chart> charts;  // By the name of the series.
};

// From a table of series. `is_wanted` is given each run's comparable_key(). Throws Error.
[[nodiscard]] Bands read_bands(const std::filesystem::path& path,
                               absl::FunctionRef<bool(const std::string& key)> is_wanted);

}  // namespace conatus::engine::tables
