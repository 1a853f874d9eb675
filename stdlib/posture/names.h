// Looks up the names in profiles and repertoires, and refuses those that are unknown.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "stdlib/data/toml.h"

namespace conatus::posture {

// Of joints, pairs, postures or sliders.
inline constexpr std::size_t most_names = 1000;

template <typename Items>
[[nodiscard]] std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// The place in `names` of the field's text. `what` is the kind of thing that they name.
[[nodiscard]] std::size_t index_of_text(const data::Field& field,
                                        const std::vector<std::string>& names,
                                        const std::string& what);
// The same for its key.
[[nodiscard]] std::size_t index_of_key(const data::Field& field,
                                       const std::vector<std::string>& names,
                                       const std::string& what);
// The field's key, which programs must be able to write as an atom.
[[nodiscard]] const std::string& new_name(const data::Field& field);

}  // namespace conatus::posture
