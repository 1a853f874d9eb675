// A sweep's rows, and the CSV file that keeps them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/sweep/design.h"
#include "tools/sweep/outcome.h"
#include "tools/sweep/table.h"
#include "tools/tables/row_batch.h"

namespace conatus::engine::sweeps {

struct Row {
  Metrics metrics;
  // Failures that no plan handled. Rows of version 1 do not say.
  std::optional<std::uint64_t> problems;

  [[nodiscard]] bool has_problems() const { return problems.value_or(0) > 0; }
};

// The seed and the varied parameters of a run, as its rows have them.
[[nodiscard]] tables::RunKey run_key(const Design& design, std::size_t run);

class Results {
 public:
  using Cells = tables::Cells;

  explicit Results(const Design& design);

  // Takes the rows of an earlier sweep. Throws Error if its columns do not fit. In version 1, a
  // column named `problems` is a metric.
  void read(const Table& table, bool is_version_1);
  void add(std::size_t run, const Outcome& outcome);
  [[nodiscard]] std::string csv() const;

  // Nothing unless the run has finished.
  [[nodiscard]] const std::optional<Row>& of(std::size_t run) const { return by_run_[run]; }
  [[nodiscard]] const std::set<std::string>& metric_names() const { return metric_names_; }
  [[nodiscard]] std::size_t other_rows() const { return others_.size(); }
  [[nodiscard]] std::size_t runs_with_problems() const;

  [[nodiscard]] std::size_t runs() const { return by_run_.size(); }
  [[nodiscard]] const Cells& key_columns() const { return key_columns_; }
  [[nodiscard]] Cells key_of(std::size_t run) const { return run_key(*design_, run).cells; }
  // Of every row, in the order of the file.
  [[nodiscard]] std::vector<Cells> keys() const;

 private:
  [[nodiscard]] Cells read_key(const Table& table, const data::CsvRow& row) const;
  [[nodiscard]] Row read_row(const Table& table, const data::CsvRow& row, bool is_version_1);
  [[nodiscard]] const std::string& column_for(std::string metric);
  [[nodiscard]] std::string line_of(Cells cells, const Row& row) const;

  const Design* design_;
  Cells key_columns_;
  std::string problems_column_ = "problems";
  std::vector<std::optional<Row>> by_run_;
  std::vector<std::pair<Cells, Row>> others_;  // Rows of the file that this design lacks.
  std::set<std::string> metric_names_;
};

}  // namespace conatus::engine::sweeps
