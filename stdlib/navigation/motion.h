// Poses, the state that relates two of them, and the actions that change one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace conatus::navigation {

// In metres or degrees. Far beyond any scene, and small enough that no sum overflows.
inline constexpr double largest_coordinate = 1e9;

struct Point {
  double x = 0;
  double y = 0;
};

struct Pose {
  Point position;
  double heading = 0;  // Degrees, counter-clockwise from the x axis.
};

struct State {
  double rho = 0;    // The distance to the target.
  double theta = 0;  // The direction from the target to the agent, less the target's heading.
  double alpha = 0;  // The agent's heading, less the target's.
};

[[nodiscard]] double distance_between(const Point& one, const Point& other);
[[nodiscard]] Point unit_vector(double degrees);
[[nodiscard]] State state_of(const Pose& agent, const Pose& target);
// The pose that has this state towards a target at the origin with heading 0.
[[nodiscard]] Pose pose_of(const State& state);
// The turn to the left that would make the agent face the target.
[[nodiscard]] double facing_error(const State& state);
// Turns to the left, and then moves forward.
[[nodiscard]] Pose moved(const Pose& pose, double degrees, double metres);

// In the order that breaks ties. `none` is only ever a previous action.
enum class Action : std::uint8_t {
  forward,
  backward,
  left,
  right,
  forward_left,
  forward_right,
  backward_left,
  backward_right,
  none,
};

struct Motion {
  std::string_view name;
  int advance = 0;  // 1 is forward.
  int turn = 0;     // 1 is left.
};

[[nodiscard]] const Motion& motion_of(Action action);
// In any case, with a space, a hyphen or an underscore between the words.
[[nodiscard]] std::optional<Action> action_named(std::string_view name);
// The message for a name that is not that of a move.
[[nodiscard]] std::string unknown_action(std::string_view name);

}  // namespace conatus::navigation
