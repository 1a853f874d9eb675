// A user's own labelled rows, searched with terms.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/value.h"
#include "stdlib/knn/index.h"

namespace conatus::knn {

// It never changes. Whatever it refuses, it throws as an Error.
class Table {
 public:
  // A column is such as linear(price) or angular(wind, 0.5), and a row is row(Values, Label).
  Table(const std::vector<Value>& columns, const std::vector<Value>& rows);
  // From the text of a CSV file, in which the column named `label` holds the labels.
  Table(const std::vector<Value>& columns, const std::string& file, std::string_view text,
        const Value& label);

  // As neighbour(Label, Distance, Row), with rows counted from 0.
  [[nodiscard]] std::vector<Value> nearest(const Value& query, std::size_t count) const;
  // Of labels with equal votes, the one that comes first in the table wins.
  [[nodiscard]] Value vote(const Value& query, std::size_t count) const;

 private:
  struct Feature {
    std::string name;
    Column column;
    std::map<std::string, double> codes;  // Of its categories.
  };

  explicit Table(const std::vector<Value>& columns);
  void add_category(Feature& feature, const std::string& category);
  // Labels with one key share their votes.
  void add_label(const Value& label, const std::string& key);
  void finish();
  [[nodiscard]] std::vector<Neighbour> search(const Value& query, std::size_t count) const;

  std::vector<Feature> features_;
  std::string shape_;           // Such as "[price, wind]".
  std::vector<double> values_;  // Until the index takes them.
  std::vector<Value> labels_;
  std::map<std::string, std::size_t> first_rows_;  // Of each label, by its key.
  std::vector<std::size_t> label_codes_;           // For each row, the first with its label.
  Index index_{{Column()}, {}};
};

}  // namespace conatus::knn
