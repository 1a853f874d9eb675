// Gives each of a term's variables a name of its own, and finds it again by that name.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "runtime/term/term.h"

namespace conatus::engine {

class VariableNames {
 public:
  // As it was written, unless that is _ or is taken. The name lasts until the next call.
  [[nodiscard]] const std::string& name_of(const Term& variable);
  // A new one if none has that name.
  [[nodiscard]] Term variable(std::string_view name);
  [[nodiscard]] std::map<std::string, Term> all() const;

 private:
  struct Entry {
    std::string name;
    Term variable;
  };

  // Most terms have so few that a search is faster than an index.
  static constexpr std::size_t few = 8;

  [[nodiscard]] const Entry* find(std::string_view name) const;
  [[nodiscard]] const Entry* find(const Term& variable) const;
  const Entry& add(std::string name, Term variable);

  absl::InlinedVector<Entry, 2> entries_;
  // Places in entries_, once there are more than a few.
  absl::flat_hash_map<std::string, std::size_t> by_name_;
  absl::flat_hash_map<Word, std::size_t> by_variable_;
};

}  // namespace conatus::engine
