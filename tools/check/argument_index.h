// Finds among many literals of one name and arity those whose arguments could match another's.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/check/trees.h"

namespace conatus::engine::check {

class ArgumentIndex {
 public:
  enum class Match : std::uint8_t { may_unify, subsumes };

  // The literal must outlive the index.
  void add(const Node& literal, std::size_t id);
  // Calls `holds` until it is true, on every id whose literal matches `literal`, and perhaps
  // others.
  [[nodiscard]] bool any_of(const Node& literal, Match match,
                            absl::FunctionRef<bool(std::size_t)> holds) const;

 private:
  // The literals that have their variables in the same places, by a hash of the rest.
  struct Group {
    const Node* example = nullptr;
    std::vector<std::size_t> all;
    std::unordered_map<std::size_t, std::vector<std::size_t>> by_constants;
  };

  std::map<std::string, Group> groups_;
};

}  // namespace conatus::engine::check
