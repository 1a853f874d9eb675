// Follows one goal of an agent, from its posting to its end.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/agent/agent.h"

namespace conatus::engine::testing {

// It must not outlive its agent.
class GoalTracker {
 public:
  // It is cut short if its goal condition ends it while it has steps to take.
  enum class State : std::uint8_t { under_way, achieved, dropped, cut_short };

  // Posts the goal of `test`. Only inside System::visit().
  GoalTracker(Agent& agent, const Plan& test);

  // For each step that the agent takes.
  void before_step(const Intention& intention);

  [[nodiscard]] State state() const;
  [[nodiscard]] bool has_run_test() const { return has_run_test_; }
  [[nodiscard]] bool is_served_by(const Intention& intention) const;
  // Null if no intention serves the goal.
  [[nodiscard]] const Intention* intention() const;

 private:
  [[nodiscard]] bool is_about_goal(TriggerKind kind, const Term& literal) const;

  [[nodiscard]] bool has_skipped_steps() const;

  Agent* agent_;
  const Plan* test_;
  FrameReference root_;                // The goal's outermost plan, or its failure plan.
  const Step* latest_step_ = nullptr;  // Of `root_`.
  bool has_run_test_ = false;
  std::string latest_action_;  // Of the latest step while the goal lasted, if it was an action.
};

}  // namespace conatus::engine::testing
