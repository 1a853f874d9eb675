// Turns what a run records into lines of CSV, and hands them on in batches.
#pragma once

#include <chrono>
#include <functional>
#include <map>

#include "runtime/interface/recorder.h"
#include "tools/tables/row_batch.h"

namespace conatus::engine::tables {

// `seed`, the varied parameters, `t` and `agent`.
[[nodiscard]] Cells fixed_columns(const Cells& key_columns);

class RowWriter final : public Recorder {
 public:
  using Sink = std::function<void(const RowBatch&)>;

  // With `only_series`, it drops the rows of other tables.
  RowWriter(const RunKey& key, Sink sink, bool only_series = false);

  void record(double seconds, std::string_view agent, const Value& row) override;
  void end_instant(bool will_sleep) override;
  [[nodiscard]] bool is_empty() const { return tables_.empty(); }
  // Throws what the sink does.
  void flush();
  // After a flush. It forgets the table's later rows, and gives the columns that the others need.
  Cells keep_first(const std::string& name, std::uint64_t rows);

 private:
  struct Table {
    Cells fields;  // In the order of their first use.
    RowBatch batch;
    std::vector<std::uint64_t> first_rows;  // For each field, how many rows came before it.
    std::uint64_t rows = 0;
  };

  Table& table_named(const std::string& name);
  std::size_t place_of(Table& table, const std::string& field);
  void hand_on(RowBatch& batch);

  Cells fixed_columns_;
  Cells cells_;  // Of the latest row. The key stays at its start.
  Sink sink_;
  bool only_series_;
  std::map<std::string, Table> tables_;
  bool has_rows_ = false;
  std::chrono::steady_clock::time_point next_flush_;
};

}  // namespace conatus::engine::tables
