// Numbers the terms that agents publish, and their keys, so that they compare in one step.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "conatus/archive.h"
#include "conatus/memory_charge.h"
#include "conatus/view.h"

namespace conatus::space {

// Threads decide which term gets which, so their order must never reach a result.
using Label = std::uint32_t;

class Labels {
 public:
  // These two are for a round, on any thread. find() knows only those of earlier phases.
  [[nodiscard]] std::optional<Label> find(View term) const;
  [[nodiscard]] Label add(View term);

  // The rest are for between rounds.
  [[nodiscard]] const Value& term_of(Label label) const { return terms_[label]; }
  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  void commit();
  // Whether so many have been added that keep_only() is worth its time.
  [[nodiscard]] bool is_crowded() const;
  void keep_only(const std::vector<bool>& is_used);

  void archive(Archive& state);

 private:
  using ByText = absl::flat_hash_map<std::string, Label>;

  std::vector<Value> terms_;  // A number marks a free place.
  ByText known_;
  std::size_t kept_ = 0;

  std::mutex mutex_;  // Guards the rest.
  ByText fresh_;
  std::vector<std::pair<Label, Value>> fresh_terms_;
  std::vector<Label> free_;
  Label next_ = 0;
  std::size_t bytes_ = 0;
  std::size_t charged_bytes_ = 0;
  MemoryCharge memory_{"the table of published values"};
};

}  // namespace conatus::space
