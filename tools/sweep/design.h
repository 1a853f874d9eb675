// Which runs a sweep consists of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/interface/parameters.h"

namespace conatus::engine::sweeps {

struct Variation {
  std::string name;
  std::vector<Value> values;
};

// Runs are numbered from 0: seeds change fastest, and the first variation slowest. A condition is
// one combination of values.
class Design {
 public:
  // `variations` are NAME=A,B,C or NAME=FROM:TO:STEP. Throws Error.
  Design(const std::vector<std::string>& variations, std::uint64_t first_seed,
         std::uint64_t last_seed, const Parameters& parameters);

  [[nodiscard]] const std::vector<Variation>& variations() const { return variations_; }
  [[nodiscard]] std::size_t conditions() const { return runs_ / seeds_; }
  [[nodiscard]] std::size_t seeds() const { return seeds_; }
  [[nodiscard]] std::size_t runs() const { return runs_; }
  [[nodiscard]] std::uint64_t seed_of(std::size_t run) const {
    return first_seed_ + (run % seeds_);
  }
  [[nodiscard]] std::vector<Value> values_of(std::size_t condition) const;
  // NAME=VALUE, for each variation.
  [[nodiscard]] std::vector<std::string> settings_of(std::size_t condition) const;

 private:
  std::vector<Variation> variations_;
  std::uint64_t first_seed_;
  std::size_t seeds_ = 1;
  std::size_t runs_ = 1;
};

// As a command line would give it.
[[nodiscard]] std::string text_of(const Value& value);

}  // namespace conatus::engine::sweeps
