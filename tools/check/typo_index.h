// Finds among many names those that are one typo from another, as is_typo_of() has it.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>

namespace conatus::engine::check {

class TypoIndex {
 public:
  // The name must outlive the index.
  void add(std::string_view name);
  [[nodiscard]] std::set<std::string_view> typos_of(std::string_view name) const;

 private:
  // Two such names become the same if each loses at most one character. The key is a hash of that.
  std::unordered_multimap<std::uint64_t, std::string_view> names_;
};

}  // namespace conatus::engine::check
