#include "stdlib/navigation/motion.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <vector>

#include "runtime/math/elementary.h"
#include "stdlib/data/sheet.h"
#include "stdlib/knn/angle.h"

namespace conatus::navigation {
namespace {

constexpr std::array<Motion, 9> motions = {{
    {"forward", 1, 0},
    {"backward", -1, 0},
    {"left", 0, 1},
    {"right", 0, -1},
    {"forward_left", 1, 1},
    {"forward_right", 1, -1},
    {"backward_left", -1, 1},
    {"backward_right", -1, -1},
    {"none", 0, 0},
}};

}  // namespace

double distance_between(const Point& one, const Point& other) {
  const double x = one.x - other.x;
  const double y = one.y - other.y;
  return std::sqrt((x * x) + (y * y));
}

Point unit_vector(double degrees) {
  const double radians = degrees * knn::radians_per_degree;
  return {math::cos(radians), math::sin(radians)};
}

State state_of(const Pose& agent, const Pose& target) {
  const double direction =
      math::atan2(agent.position.y - target.position.y, agent.position.x - target.position.x);
  return {distance_between(agent.position, target.position),
          knn::wrap((direction / knn::radians_per_degree) - target.heading),
          knn::wrap(agent.heading - target.heading)};
}

Pose pose_of(const State& state) {
  const Point direction = unit_vector(state.theta);
  return {{state.rho * direction.x, state.rho * direction.y}, state.alpha};
}

double facing_error(const State& state) { return knn::wrap(state.theta + 180 - state.alpha); }

Pose moved(const Pose& pose, double degrees, double metres) {
  const double heading = knn::wrap(pose.heading + degrees);
  const Point ahead = unit_vector(heading);
  return {{pose.position.x + (metres * ahead.x), pose.position.y + (metres * ahead.y)}, heading};
}

const Motion& motion_of(Action action) { return motions.at(static_cast<std::size_t>(action)); }

std::optional<Action> action_named(std::string_view name) {
  const std::string plain = data::plain_name(name);
  for (std::size_t each = 0; each < motions.size(); ++each)
    if (data::plain_name(motions.at(each).name) == plain) return static_cast<Action>(each);
  return std::nullopt;
}

std::string unknown_action(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Motion& motion : motions)
    if (motion.advance != 0 || motion.turn != 0) names.push_back(motion.name);
  return fmt::format("{:?} is not an action; use one of {}", name, fmt::join(names, ", "));
}

}  // namespace conatus::navigation
