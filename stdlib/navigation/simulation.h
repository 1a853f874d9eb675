// Whole approaches, run without agents, for training and evaluation.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "stdlib/navigation/steering.h"

namespace conatus::navigation {

// The target starts at the origin, with heading 0.
struct Scene {
  std::vector<Disc> obstacles;
  double target_speed = 0;  // Metres a second.
  double target_turn = 0;   // Degrees a second, to the left.
  double target_waits = 0;  // It stands while the agent is this near.
};

struct Frame {
  Pose agent;
  Pose target;
  Action action = Action::none;  // The last frame has none.
};

struct Run {
  std::vector<Frame> frames;
  bool has_arrived = false;
  bool has_intruded = false;
  bool has_collided = false;
};

// Is told of work as Context::count_steps() is, and may throw to stop it.
using StepCounter = std::function<void(std::size_t steps)>;

[[nodiscard]] Run simulate(const Clone& clone, const State& start, const Scene& scene = {},
                           const StepCounter& count_steps = {});
// There are 324, with rho varying slowest and alpha fastest.
[[nodiscard]] std::vector<State> evaluation_starts();
// From each of them.
[[nodiscard]] std::vector<Run> evaluate(const Clone& clone, const Scene& scene = {},
                                        const StepCounter& count_steps = {});

}  // namespace conatus::navigation
