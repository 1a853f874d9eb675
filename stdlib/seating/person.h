// What one guest brings to the choice.
#pragma once

#include <set>
#include <string>

#include "stdlib/seating/affinity.h"
#include "stdlib/seating/property.h"

namespace conatus::seating {

inline constexpr Traits neutral_traits = {0.4, 0.4, 0.4};

struct Person {
  Traits traits = neutral_traits;
  double dominance = 0.5;
  double extroversion = 0.5;
  std::set<std::string> friends;
};

// From a list of three numbers, or the name of a stock profile.
[[nodiscard]] Traits read_traits(const Property& profile);
// From a list of profile(P), dominance(D), extroversion(E) and friends(Names), each optional.
[[nodiscard]] Person read_person(const Value& terms);

}  // namespace conatus::seating
