// A sweep's rows, and the CSV file that keeps them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/sweep/design.h"

namespace conatus::engine::sweeps {

using Metrics = std::map<std::string, double>;

class Results {
 public:
  explicit Results(const Design& design) : design_(&design), by_run_(design.runs()) {}

  // Takes the rows of an earlier sweep. Throws Error if its columns do not fit.
  void read(const std::string& file, const std::string& text);
  void add(std::size_t run, const Metrics& metrics);
  [[nodiscard]] std::string csv() const;

  // Nothing unless the run has finished.
  [[nodiscard]] const std::optional<Metrics>& of(std::size_t run) const { return by_run_[run]; }
  [[nodiscard]] const std::set<std::string>& metric_names() const { return metric_names_; }
  [[nodiscard]] std::size_t other_rows() const { return others_.size(); }

 private:
  using Cells = std::vector<std::string>;

  [[nodiscard]] Cells key_columns() const;
  [[nodiscard]] Cells key_of(std::size_t run) const;
  [[nodiscard]] std::string line_of(Cells key, const Metrics& metrics) const;

  const Design* design_;
  std::vector<std::optional<Metrics>> by_run_;
  std::vector<std::pair<Cells, Metrics>> others_;  // Rows of the file that this design lacks.
  std::set<std::string> metric_names_;
};

}  // namespace conatus::engine::sweeps
