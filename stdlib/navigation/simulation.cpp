#include "stdlib/navigation/simulation.h"

#include <algorithm>

namespace conatus::navigation {

Run simulate(const Clone& clone, const State& start, const Scene& scene,
             const StepCounter& count_steps) {
  const Settings& settings = clone.settings;
  Run run;
  Memory memory;
  Pose agent = pose_of(start);
  Pose target;
  const auto holds_agent = [&](const Disc& disc) {
    return distance_between(agent.position, disc.centre) < disc.radius;
  };
  const std::size_t frame_cost =
      40 + (4 * std::min(settings.k, clone.samples().size())) + (scene.obstacles.size() / 4);
  for (;;) {
    if (count_steps) count_steps(frame_cost);
    Frame& frame = run.frames.emplace_back(Frame{agent, target});
    const State state = state_of(agent, target);
    run.has_intruded = run.has_intruded || state.rho < settings.intrusion;
    run.has_collided = run.has_collided || std::ranges::any_of(scene.obstacles, holds_agent);
    run.has_arrived = clone.has_arrived(state);
    if (run.has_arrived || run.frames.size() > settings.step_limit) return run;
    frame.action = steer(clone, agent, target, scene.obstacles, memory);
    agent = after(agent, frame.action, settings);
    if (state.rho > scene.target_waits)
      target = moved(target, scene.target_turn * settings.step_seconds,
                     scene.target_speed * settings.step_seconds);
  }
}

std::vector<State> evaluation_starts() {
  std::vector<State> starts;
  for (const double rho : {5.0, 7.5, 10.0, 12.5})
    for (int theta = -160; theta <= 160; theta += 40)
      for (int alpha = -160; alpha <= 160; alpha += 40)
        starts.push_back({rho, static_cast<double>(theta), static_cast<double>(alpha)});
  return starts;
}

std::vector<Run> evaluate(const Clone& clone, const Scene& scene, const StepCounter& count_steps) {
  std::vector<Run> runs;
  for (const State& start : evaluation_starts())
    runs.push_back(simulate(clone, start, scene, count_steps));
  return runs;
}

}  // namespace conatus::navigation
