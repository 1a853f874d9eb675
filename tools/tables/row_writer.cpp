#include "tools/tables/row_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "stdlib/data/csv.h"

namespace conatus::engine::tables {
namespace {

// Each is a file or a column, and a program can make up names without end.
constexpr std::size_t most_names = 1000;

std::string number_cell(double number) {
  return std::isnan(number) ? "nan" : fmt::format("{}", number == 0 ? 0.0 : number);
}

std::string cell_of_field(const Value& value) {
  if (value.kind() == Value::Kind::number) return number_cell(value.number());
  return data::as_inert_text(value.kind() == Value::Kind::string ? value.text()
                                                                 : value.to_string());
}

}  // namespace

Cells fixed_columns(const Cells& key_columns) {
  Cells columns = {key_columns.front()};
  for (std::string name : key_columns | std::views::drop(1)) {
    while (name == "t" || name == "agent" || std::ranges::count(columns, name) > 0)
      name.insert(0, "parameter_");
    columns.push_back(std::move(name));
  }
  columns.insert(columns.end(), {"t", "agent"});
  return columns;
}

RowWriter::RowWriter(const RunKey& key, Sink sink, bool only_series)
    : fixed_columns_(fixed_columns(key.columns)),
      cells_(key.cells),
      sink_(std::move(sink)),
      only_series_(only_series) {}

void RowWriter::record(double seconds, std::string_view agent, const Value& row) {
  constexpr std::size_t batch_bytes = 1U << 16U;
  if (only_series_ && row.text() != series_table) return;
  Table& table = table_named(row.text());
  const std::size_t fixed = fixed_columns_.size();
  cells_.resize(fixed - 2);
  cells_.push_back(number_cell(seconds));
  cells_.push_back(data::as_inert_text(std::string(agent)));
  cells_.resize(fixed + table.fields.size());
  for (const Value& field : row.items()) {
    const std::size_t place = fixed + place_of(table, field.text());
    cells_.resize(fixed + table.fields.size());
    cells_[place] = cell_of_field(field[0]);
  }
  table.batch.lines += data::csv_line(cells_);
  ++table.batch.count;
  ++table.rows;
  has_rows_ = true;
  if (table.batch.lines.size() > batch_bytes) hand_on(table.batch);
}

RowWriter::Table& RowWriter::table_named(const std::string& name) {
  if (const auto found = tables_.find(name); found != tables_.end()) return found->second;
  if (tables_.size() == most_names)
    throw Error(fmt::format("cannot record {}: a run may have {} tables", name, most_names));
  return tables_[name] = {.batch = {name, fixed_columns_}};
}

std::size_t RowWriter::place_of(Table& table, const std::string& field) {
  const auto place =
      static_cast<std::size_t>(std::ranges::find(table.fields, field) - table.fields.begin());
  if (place < table.fields.size()) return place;
  if (place == most_names)
    throw Error(fmt::format("the table {} may have {} fields", table.batch.table, most_names));
  hand_on(table.batch);
  std::string column = data::as_inert_text(field);
  while (std::ranges::count(table.batch.columns, column) > 0) column.insert(0, "field_");
  table.batch.columns.push_back(std::move(column));
  table.fields.push_back(field);
  table.first_rows.push_back(table.rows);
  return place;
}

void RowWriter::end_instant(bool will_sleep) {
  if (has_rows_ && (will_sleep || std::chrono::steady_clock::now() >= next_flush_)) flush();
}

void RowWriter::flush() {
  for (auto& [name, table] : tables_) hand_on(table.batch);
  has_rows_ = false;
  next_flush_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
}

Cells RowWriter::keep_first(const std::string& name, std::uint64_t rows) {
  if (rows == 0) {
    tables_.erase(name);
    return {};
  }
  Table& table = tables_.at(name);
  table.rows = rows;
  std::erase_if(table.first_rows, [&](std::uint64_t first) { return first >= rows; });
  table.fields.resize(table.first_rows.size());
  table.batch.columns.resize(fixed_columns_.size() + table.fields.size());
  return table.batch.columns;
}

// A batch that the sink has refused is not offered again.
void RowWriter::hand_on(RowBatch& batch) {
  if (batch.count == 0) return;
  sink_(
      {batch.table, batch.columns, std::exchange(batch.lines, {}), std::exchange(batch.count, 0)});
}

}  // namespace conatus::engine::tables
