#include "stdlib/navigation/steering.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace conatus::navigation {
namespace {

// Gives whether this step must move forward, to end dithering on one spot.
bool watch_for_stall(const Settings& settings, const Point& position, Memory& memory) {
  const bool has_moved = memory.previous == Action::none ||
                         distance_between(position, memory.anchor) > settings.stall_metres;
  const bool has_stalled = !has_moved && ++memory.idle_steps >= settings.stall_steps;
  if (has_moved || has_stalled) {
    memory.anchor = position;
    memory.idle_steps = 0;
  }
  if (has_stalled) memory.escape_steps = settings.escape_steps;
  if (memory.escape_steps == 0) return false;
  --memory.escape_steps;
  return true;
}

Action own_choice(const Clone& clone, const Pose& agent, const State& state, Memory& memory) {
  if (!clone.settings.guards) return clone.choose(state, memory.previous);
  const bool must_advance = watch_for_stall(clone.settings, agent.position, memory);
  if (state.rho <= clone.origin().rho_max)
    return clone.choose(state, memory.previous, must_advance);
  const double error = facing_error(state);
  if (std::abs(error) <= clone.settings.homing_facing) return Action::forward;
  return error > 0 ? Action::left : Action::right;
}

// Where a disc's centre is, seen along a direction.
struct Offset {
  double ahead = 0;
  double left = 0;
};

// The first of the discs that block the next `reach` metres.
std::optional<Offset> blocker(const Point& from, double direction, double reach,
                              std::span<const Disc> obstacles, double clearance) {
  const Point along = unit_vector(direction);
  std::optional<Offset> first;
  for (const Disc& disc : obstacles) {
    const Point to{disc.centre.x - from.x, disc.centre.y - from.y};
    const Offset offset{(to.x * along.x) + (to.y * along.y), (to.y * along.x) - (to.x * along.y)};
    if (offset.ahead <= 0 || (first && first->ahead <= offset.ahead)) continue;
    const Point from_path{std::max(0.0, offset.ahead - reach), offset.left};
    if (distance_between(from_path, {}) < disc.radius + clearance) first = offset;
  }
  return first;
}

Action avoiding(const Settings& settings, const Pose& agent, std::span<const Disc> obstacles,
                Memory& memory) {
  // Sines of right angles are not exact, so neither is "dead ahead".
  constexpr double dead_ahead = 1e-9;
  const int advance = motion_of(memory.previous).advance;
  const std::optional<Offset> ahead =
      blocker(agent.position, agent.heading, settings.look_ahead, obstacles, settings.clearance);
  if (ahead && (memory.detour_steps > 0 || advance > 0)) {
    if (memory.detour_steps == 0)
      memory.detour_turn = ahead->left > dead_ahead ? Action::right : Action::left;
    memory.detour_steps = settings.detour_steps;
    return memory.detour_turn;
  }
  if (memory.detour_steps > 0) {
    --memory.detour_steps;
    return Action::forward;
  }
  if (advance < 0 && blocker(agent.position, agent.heading + 180, settings.look_behind, obstacles,
                             settings.clearance))
    return Action::forward;
  return memory.previous;
}

}  // namespace

Action steer(const Clone& clone, const Pose& agent, const Pose& target,
             std::span<const Disc> obstacles, Memory& memory) {
  memory.previous = own_choice(clone, agent, state_of(agent, target), memory);
  return clone.settings.avoidance ? avoiding(clone.settings, agent, obstacles, memory)
                                  : memory.previous;
}

Pose after(const Pose& pose, Action action, const Settings& settings) {
  const Motion& motion = motion_of(action);
  return moved(pose, motion.turn * settings.step_degrees, motion.advance * settings.step_metres);
}

}  // namespace conatus::navigation
