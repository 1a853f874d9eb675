// Classes, and the properties that they inherit.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "conatus/value.h"

namespace conatus::world {

using Properties = std::map<std::string, Value, std::less<>>;

// For that version of the world file.
[[nodiscard]] inline std::span<const char* const> root_names(std::size_t version) {
  static constexpr std::array names = {"actor",     "resource", "product",
                                       "container", "place",    "door"};
  return std::span(names).first(version == 1 ? names.size() - 1 : names.size());
}

struct Class {
  std::string name;
  Value term = 0;
  Properties own;
  std::vector<const Class*> parents;

  // The taxonomy fills in the rest.
  std::vector<const Class*> lineage;  // Itself, then its ancestors, nearest first.
  Properties properties;

  [[nodiscard]] bool is_a(std::string_view ancestor) const;
};

class Taxonomy {
 public:
  Class& add(const std::string& name) {
    return classes_.try_emplace(name, Class{name, Atom{name}}).first->second;
  }
  [[nodiscard]] const Class* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
  // Classes that are each other's ancestors, if there are any.
  [[nodiscard]] std::vector<std::string> find_cycle() const;
  // Once every class has its parents, and there is no cycle. It stops at a class that has more
  // ancestors than `most`, and gives that; otherwise null.
  [[nodiscard]] const Class* trace_lineages(std::size_t most);
  // After that, once every class has its own properties.
  void inherit();

 private:
  std::map<std::string, Class, std::less<>> classes_;
};

}  // namespace conatus::world
