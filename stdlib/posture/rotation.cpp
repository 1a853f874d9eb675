#include "stdlib/posture/rotation.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "runtime/math/elementary.h"

namespace conatus::posture {
namespace {

glm::dquat to_glm(const Quaternion& rotation) {
  return {rotation.w, rotation.x, rotation.y, rotation.z};
}

Quaternion from_glm(const glm::dquat& rotation) {
  return {rotation.w, rotation.x, rotation.y, rotation.z};
}

glm::dquat turn_between(const Quaternion& rest, const Quaternion& orientation) {
  return glm::conjugate(to_glm(rest)) * to_glm(orientation);
}

// The axis times the angle, the short way round.
glm::dvec3 logarithm(glm::dquat turn) {
  if (turn.w < 0) turn = -turn;
  const glm::dvec3 axis(turn.x, turn.y, turn.z);
  const double sine = glm::length(axis);
  return sine == 0 ? axis : axis * (2 * math::atan2(sine, turn.w) / sine);
}

glm::dquat exponential(const glm::dvec3& rotation) {
  const double angle = glm::length(rotation);
  if (angle == 0) return to_glm({});
  return {math::cos(angle / 2), rotation / angle * math::sin(angle / 2)};
}

}  // namespace

Quaternion from_degrees(const Vector& rotation) {
  return from_glm(exponential(glm::radians(glm::dvec3(rotation[0], rotation[1], rotation[2]))));
}

bool is_half_turn(const Quaternion& rest, const Quaternion& orientation) {
  return std::abs(turn_between(rest, orientation).w) < 1e-6;
}

Quaternion blend(const Quaternion& rest, std::span<const Contribution> contributions) {
  // Dividing by the largest weight changes no result, and keeps the sums finite.
  double scale = 1;
  for (const Contribution& each : contributions) scale = std::max(scale, each.weight);
  glm::dvec3 sum(0);
  double total = 0;
  for (const Contribution& each : contributions) {
    sum += each.weight / scale * logarithm(turn_between(rest, each.orientation));
    total += each.weight / scale;
  }
  return from_glm(to_glm(rest) * exponential(sum / std::max(1.0, total)));
}

}  // namespace conatus::posture
