// The values that agents show to each other, a column for each key.
#pragma once

#include <limits>
#include <map>
#include <optional>

#include "stdlib/space/labels.h"
#include "stdlib/space/requests.h"

namespace conatus::space {

struct Shown {
  static constexpr Label nothing = none;
  static constexpr Label numeric = none - 1;

  Label label = nothing;
  double number = 0;

  bool operator==(const Shown&) const = default;
  void archive(Archive& state) { state(label, number); }
};

struct Totals {
  double count = 0;
  double sum = 0;
  double least = std::numeric_limits<double>::infinity();
  double most = -std::numeric_limits<double>::infinity();

  void add(double number);
};

class Column {
 public:
  [[nodiscard]] Shown at(Slot slot) const {
    return slot < values_.size() ? values_[slot] : Shown();
  }
  // Gives whether that changed it.
  bool set(Slot slot, Shown value);
  [[nodiscard]] const std::vector<Shown>& values() const { return values_; }

  // These three are of all agents, and may be used on any thread.
  [[nodiscard]] std::size_t filled() const { return filled_; }
  [[nodiscard]] std::size_t count(Shown wanted) const;
  // Of the values that are numbers.
  [[nodiscard]] Totals totals() const;

 private:
  std::vector<Shown> values_;
  absl::flat_hash_map<Label, std::size_t> counts_;
  std::size_t filled_ = 0;
  // Every agent may ask in one phase, so they are worked out once.
  mutable std::mutex mutex_;
  mutable std::optional<Totals> totals_;
  mutable std::optional<std::vector<double>> sorted_numbers_;
};

class Published {
 public:
  struct Change {
    Slot slot = 0;
    Label key = 0;
    Shown value;

    void archive(Archive& state) { state(slot, key, value); }
  };

  // These are for a round. With no value, it takes the key back.
  void request(Slot slot, View key, std::optional<View> value);
  // Null if nobody has published it.
  [[nodiscard]] const Column* column(View key) const;
  // Nothing if nobody can have it.
  [[nodiscard]] std::optional<Shown> find(View value) const;
  [[nodiscard]] Label label_of_key(View key);
  [[nodiscard]] Value value_of(Shown shown) const;

  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  // Gives those that changed something, in no certain order.
  [[nodiscard]] std::vector<Change> commit(Members& members);
  void remove(Slot slot);
  [[nodiscard]] std::map<std::string, const Column*> by_key() const;

  void archive(Archive& state, const Members& members);

 private:
  void forget_unused_labels();

  Labels keys_;
  Labels labels_;
  std::vector<std::unique_ptr<Column>> columns_;  // By the key's label.
  Requests<Change> requests_;
  std::size_t charged_cells_ = 0;
  MemoryCharge memory_{"the table of published values"};
};

}  // namespace conatus::space
