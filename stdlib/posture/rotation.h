// Rotations, and how several that move one joint are blended.
#pragma once

#include <array>
#include <span>

#include "conatus/archive.h"

namespace conatus::posture {

using Vector = std::array<double, 3>;

struct Quaternion {
  double w = 1;
  double x = 0;
  double y = 0;
  double z = 0;

  void archive(Archive& state) { state(w, x, y, z); }
};

struct Contribution {
  double weight = 0;
  Quaternion orientation;
};

// From an axis times an angle in degrees.
[[nodiscard]] Quaternion from_degrees(const Vector& rotation);
// Half a turn has two opposite axes, so a part of it means nothing.
[[nodiscard]] bool is_half_turn(const Quaternion& rest, const Quaternion& orientation);
// Sums rotation vectors about `rest`, and averages them once the weights add up to more than 1.
// Quaternions are of unit length, and weights are not negative.
[[nodiscard]] Quaternion blend(const Quaternion& rest, std::span<const Contribution> contributions);

}  // namespace conatus::posture
