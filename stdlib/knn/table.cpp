#include "stdlib/knn/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "stdlib/data/arguments.h"
#include "stdlib/data/sheet.h"

namespace conatus::knn {
namespace {

// No sum of weighted differences of such numbers overflows.
constexpr double largest_value = 1e100;
constexpr std::size_t most_columns = 1000;
constexpr std::size_t bytes_per_label = 250;  // As a Value.
constexpr std::size_t bytes_per_code = 100;   // With the spare room of its hash table.

bool is_name(const Value& value) {
  return value.kind() == Value::Kind::string ||
         (value.kind() == Value::Kind::literal && value.items().empty() && !value.is_negated());
}

std::string name_of(std::string_view field, const Value& value) {
  if (!is_name(value)) data::refuse_field(field, "an atom or a string", value);
  return value.text();
}

// Categories are compared as text, so that `red` finds the "Red" of a file, and 2 its "2.0".
std::string plain_category(std::string_view text) {
  const std::size_t mark = text.find_first_not_of("-0123456789");
  const bool is_whole =
      mark > 0 && mark < text.size() && (text.substr(mark) == ".0" || text.substr(mark) == ",0");
  return data::lower_case(is_whole ? text.substr(0, mark) : text);
}

std::string category_of(std::string_view field, const Value& value) {
  if (value.kind() == Value::Kind::number) return value.to_string();
  if (!is_name(value)) data::refuse_field(field, "an atom, a string or a number", value);
  return plain_category(value.text());
}

Kind kind_of(const Value& column) {
  constexpr std::array kinds = {std::pair("linear", Kind::linear),
                                std::pair("angular", Kind::angular),
                                std::pair("categorical", Kind::categorical)};
  for (const auto& [name, kind] : kinds)
    if (column.is(name, 1) || column.is(name, 2)) return kind;
  data::refuse_field("a column", "linear, angular or categorical, with (Name) or (Name, Weight)",
                     column);
}

}  // namespace

Table::Table(const std::vector<Value>& columns, std::string subject) : memory_(std::move(subject)) {
  if (columns.empty()) data::refuse_field("Columns", "at least one column", columns);
  if (columns.size() > most_columns)
    throw Error(fmt::format("a table may have {} columns", most_columns));
  std::vector<std::string> names;
  for (const Value& column : columns) {
    Feature feature{.column = {kind_of(column)}};
    feature.name = name_of("a column's name", column[0]);
    if (column.items().size() == 2)
      feature.column.weight =
          data::number_in("the weight of " + feature.name, column[1], 0, largest_value);
    names.push_back(feature.name);
    features_.push_back(std::move(feature));
  }
  shape_ = fmt::format("[{}]", fmt::join(names, ", "));
}

Table::Table(const std::vector<Value>& columns, const std::vector<Value>& rows)
    : Table(columns, std::string("the table")) {
  if (rows.empty()) data::refuse_field("Rows", "at least one row", rows);
  reserve(rows.size());
  Codes first_rows;
  for (const Value& row : rows) {
    const std::string place = fmt::format("row {}", labels_.size());
    if (!row.is("row", 2)) data::refuse_field(place, fmt::format("row({}, Label)", shape_), row);
    const std::vector<Value>& cells = data::items_of(place, row[0], features_.size(), shape_);
    for (std::size_t each = 0; each < cells.size(); ++each) {
      Feature& feature = features_[each];
      const std::string field = fmt::format("{} in {}", feature.name, place);
      if (feature.column.kind == Kind::categorical) {
        add_category(feature, category_of(field, cells[each]));
      } else {
        values_.push_back(data::number_in(field, cells[each], -largest_value, largest_value));
      }
    }
    if (row[1].kind() == Value::Kind::variable) data::refuse_field(place, "a label", row[1]);
    memory_.add(bytes_per_label);
    label_codes_.push_back(
        first_rows.try_emplace(row[1].to_source(), labels_.size()).first->second);
    labels_.push_back(row[1]);
  }
  finish();
}

Table::Table(const std::vector<Value>& columns, const std::string& file, std::string text,
             const Value& label)
    : Table(columns, file) {
  read(file, std::string(std::move(text)), label);  // The text is freed before the index is built.
  finish();
}

void Table::read(const std::string& file, std::string_view text, const Value& label) {
  std::vector<data::Sheet::Heading> headings;
  headings.reserve(features_.size() + 1);
  for (const Feature& feature : features_)
    headings.push_back({feature.name, feature.column.kind != Kind::categorical});
  headings.push_back({name_of("Label", label)});
  data::Sheet sheet(file, text, headings);
  // All at once, so that a file which is too large is refused before it is parsed.
  const std::size_t most_rows = std::min(static_cast<std::size_t>(std::ranges::count(text, '\n')),
                                         text.size() / headings.size());
  reserve(most_rows);
  label_ends_.reserve(most_rows);
  Codes first_rows;
  MemoryCharge memory_of_first_rows(file);
  while (sheet.next()) {
    for (std::size_t each = 0; each < features_.size(); ++each) {
      if (headings[each].is_numeric) {
        values_.push_back(sheet.number(each, largest_value));
      } else {
        add_category(features_[each], plain_category(sheet.text(each)));
      }
    }
    const std::string& own_label = sheet.text(features_.size());
    if (own_label.empty())
      sheet.refuse(sheet.line(), headings.back().name + " needs a label, but is empty");
    const auto [first, is_new] =
        first_rows.try_emplace(data::lower_case(own_label), label_ends_.size());
    if (is_new) memory_of_first_rows.add(bytes_per_code + own_label.size());
    label_codes_.push_back(first->second);
    memory_.add(own_label.size());
    label_texts_ += own_label;
    label_ends_.push_back(label_texts_.size());
  }
}

std::size_t Table::bytes_per_row() const {
  return Index::bytes_per_row(features_.size()) + (2 * sizeof(std::size_t));
}

void Table::reserve(std::size_t rows) {
  memory_.add(rows * bytes_per_row());
  values_.reserve(rows * features_.size());
  label_codes_.reserve(rows);
}

void Table::add_category(Feature& feature, const std::string& category) {
  const auto [entry, is_new] = feature.codes.try_emplace(category, feature.codes.size());
  if (is_new) memory_.add(bytes_per_code + category.size());
  values_.push_back(static_cast<double>(entry->second));
}

Value Table::label_of(std::size_t row) const {
  if (!labels_.empty()) return labels_[row];
  const std::size_t begin = row > 0 ? label_ends_[row - 1] : 0;
  return label_texts_.substr(begin, label_ends_[row] - begin);
}

void Table::finish() {
  std::vector<Column> columns(features_.size());
  std::ranges::transform(features_, columns.begin(), &Feature::column);
  index_ = Index(std::move(columns), std::exchange(values_, {}));
}

std::vector<Neighbour> Table::search(const Value& query, std::size_t count) const {
  const std::vector<Value>& cells = data::items_of("Query", query, features_.size(), shape_);
  std::vector<double> values(cells.size(), any);
  for (std::size_t each = 0; each < cells.size(); ++each) {
    const Feature& feature = features_[each];
    if (cells[each].kind() == Value::Kind::variable) continue;
    if (feature.column.kind == Kind::categorical) {
      const auto found = feature.codes.find(category_of(feature.name, cells[each]));
      values[each] = found != feature.codes.end() ? static_cast<double>(found->second) : -1;
    } else {
      values[each] = data::number_in(feature.name, cells[each], -largest_value, largest_value);
    }
  }
  return index_.nearest(values, count);
}

std::vector<Value> Table::nearest(const Value& query, std::size_t count) const {
  std::vector<Value> neighbours;
  for (const auto& [distance, row] : search(query, count))
    neighbours.push_back(literal("neighbour", label_of(row), distance, row));
  return neighbours;
}

Value Table::vote(const Value& query, std::size_t count) const {
  return label_of(
      knn::vote(search(query, count), [&](std::size_t row) { return label_codes_[row]; }));
}

void Table::Feature::archive(Archive& state) {
  std::map<std::string, std::size_t> ordered(codes.begin(), codes.end());
  state(name, column, ordered);
  if (state.is_restoring()) codes = {ordered.begin(), ordered.end()};
}

void Table::archive(Archive& state) {
  state.version(1);
  state(features_, shape_, labels_, label_texts_, label_ends_, label_codes_, index_);
  if (!state.is_restoring()) return;
  const std::size_t rows = index_.row_count();
  state.require(rows > 0 && features_.size() == index_.column_count() &&
                (labels_.empty() ? label_ends_.size() : labels_.size()) == rows &&
                label_codes_.size() == rows && std::ranges::max(label_codes_) < rows &&
                std::ranges::is_sorted(label_ends_) &&
                (label_ends_.empty() || label_ends_.back() == label_texts_.size()));
  memory_.add((rows * bytes_per_row()) + (labels_.size() * bytes_per_label) + label_texts_.size());
  for (const Feature& feature : features_) memory_.add(feature.codes.size() * bytes_per_code);
}

}  // namespace conatus::knn
