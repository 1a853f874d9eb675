// A user's own labelled rows, searched with terms.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/memory_charge.h"
#include "conatus/value.h"
#include "stdlib/knn/index.h"

namespace conatus::knn {

// It never changes. Whatever it refuses, it throws as an Error.
class Table {
 public:
  // To be restored.
  Table() : memory_("the table") {}
  // A column is such as linear(price) or angular(wind, 0.5), and a row is row(Values, Label).
  Table(const std::vector<Value>& columns, const std::vector<Value>& rows);
  // From the text of a CSV file, in which the column named `label` holds the labels.
  Table(const std::vector<Value>& columns, const std::string& file, std::string text,
        const Value& label);

  // As neighbour(Label, Distance, Row), with rows counted from 0.
  [[nodiscard]] std::vector<Value> nearest(const Value& query, std::size_t count) const;
  // Of labels with equal votes, the one that comes first in the table wins.
  [[nodiscard]] Value vote(const Value& query, std::size_t count) const;

  void archive(Archive& state);

 private:
  using Codes = absl::flat_hash_map<std::string, std::size_t>;

  struct Feature {
    std::string name;
    Column column;
    Codes codes;  // Of its categories.

    void archive(Archive& state);
  };

  Table(const std::vector<Value>& columns, std::string subject);
  void read(const std::string& file, std::string_view text, const Value& label);
  [[nodiscard]] std::size_t bytes_per_row() const;
  void reserve(std::size_t rows);
  void add_category(Feature& feature, const std::string& category);
  void finish();
  [[nodiscard]] Value label_of(std::size_t row) const;
  [[nodiscard]] std::vector<Neighbour> search(const Value& query, std::size_t count) const;

  MemoryCharge memory_;
  std::vector<Feature> features_;
  std::string shape_;           // Such as "[price, wind]".
  std::vector<double> values_;  // Until the index takes them.
  std::vector<Value> labels_;
  // Instead, for a file: its labels end to end, since a Value for each takes twenty times as much.
  std::string label_texts_;
  std::vector<std::size_t> label_ends_;
  std::vector<std::size_t> label_codes_;  // For each row, the first that shares its votes.
  Index index_;
};

}  // namespace conatus::knn
