// One step of an approach: the clone's choice, the guards, and the way round obstacles.
#pragma once

#include <cstddef>
#include <span>

#include "stdlib/navigation/clone.h"

namespace conatus::navigation {

struct Disc {
  Point centre;
  double radius = 0;
};

// What an approach carries from one step to the next.
struct Memory {
  Action previous = Action::none;  // The clone's own choice, even if an obstacle overruled it.
  Point anchor;
  std::size_t idle_steps = 0;    // Since the anchor moved.
  std::size_t escape_steps = 0;  // Left, of those that must move forward.
  std::size_t detour_steps = 0;  // Left, of the forward steps that end the detour.
  Action detour_turn = Action::none;
};

[[nodiscard]] Action steer(const Clone& clone, const Pose& agent, const Pose& target,
                           std::span<const Disc> obstacles, Memory& memory);
[[nodiscard]] Pose after(const Pose& pose, Action action, const Settings& settings);

}  // namespace conatus::navigation
