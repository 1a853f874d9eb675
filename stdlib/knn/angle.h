// Angles, in degrees.
#pragma once

#include <cmath>
#include <numbers>

namespace conatus::knn {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

// The same direction, in (-180, 180]. Adding 0 turns -0 into 0.
[[nodiscard]] inline double wrap(double degrees) {
  const double wrapped = std::remainder(degrees, 360);
  return wrapped == -180 ? 180 : wrapped + 0.0;
}

}  // namespace conatus::knn
