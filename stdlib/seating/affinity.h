// The table score of Carstensdottir, Gudmundsdottir, Valgardsson and Vilhjalmsson, "Where to Sit?
// The Study and Implementation of Seat Selection in Public Places" (2011).
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace conatus::seating {

inline constexpr std::array<std::string_view, 3> trait_names = {"privacy", "self_consciousness",
                                                                "bar_liking"};
inline constexpr std::array<std::string_view, 4> feature_names = {"perimeter", "privacy",
                                                                  "distance", "bar"};

using Traits = std::array<double, trait_names.size()>;
using Features = std::array<double, feature_names.size()>;
// How much each trait cares for each feature.
using Affinities = std::array<Features, trait_names.size()>;

inline constexpr Affinities published_affinities = {
    {{0.9, 1.0, 0.8, 0}, {0.6, 0.6, 1.0, 0}, {0, 0, 0, 1.0}}};

[[nodiscard]] inline double affinity(const Traits& traits, const Features& features,
                                     const Affinities& affinities) {
  double sum = 0;
  for (std::size_t trait = 0; trait < traits.size(); ++trait) {
    for (std::size_t feature = 0; feature < features.size(); ++feature)
      sum += traits[trait] * affinities[trait][feature] * features[feature];
  }
  return sum / static_cast<double>(traits.size() * features.size());
}

}  // namespace conatus::seating
