// How far an agent has got with some of its events, and how they ended.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/agent/agent.h"

namespace conatus::engine::inspect {

struct Progress {
  // `handled` is a failure that a failure plan has taken over.
  enum class State : std::uint8_t { waiting, under_way, achieved, failed, handled, dropped };

  State state = State::waiting;
  // Where it failed or was dropped, if it had a plan.
  std::string formula;
  syntax::Span place;

  [[nodiscard]] bool is_final() const { return state > State::under_way; }
};

// Follows one agent. It leaves no mark on the frames, since that could change the run.
class ProgressTracker {
 public:
  // The plans that are followed, by their places among all of an agent's frames.
  using Places = std::map<std::size_t, std::shared_ptr<Progress>>;

  // Gives the agent a goal. What it gives back must last as long as the agent runs.
  [[nodiscard]] std::shared_ptr<Progress> post(Agent& agent, const Term& goal);

  void before_selection(const Event& event);
  [[nodiscard]] bool is_selecting_posted_goal() const { return selecting_ != nullptr; }
  // The plan is followed for as long as anyone holds what this gives. Null if there is no plan.
  std::shared_ptr<Progress> after_selection(const Agent& agent, const Plan* plan);
  void after_plan(const Frame& frame, const Term& state);
  void before_giving_up(const Intention& intention);

  // Finds those that have ended unreported.
  void update(const Agent& agent);
  void drop_all(const Agent& agent);

  // A restored agent has other frames, in the same places.
  [[nodiscard]] Places places(const Agent& agent) const;
  void follow(const Agent& agent, const Places& places);

 private:
  struct Followed {
    const Frame* frame;  // Only to compare: it may have been freed.
    std::weak_ptr<Progress> progress;
  };

  [[nodiscard]] std::shared_ptr<Progress> progress_of(const Frame* frame) const;
  void conclude(const Frame* frame, Progress::State state, const Step* reached = nullptr);
  void fail_selection();

  std::vector<std::shared_ptr<Progress>> posted_;  // Their events are still pending.
  std::vector<Followed> followed_;
  // Of the selection that is under way.
  std::shared_ptr<Progress> selecting_;
  std::shared_ptr<Progress> replaced_;
  const Frame* caller_ = nullptr;
};

}  // namespace conatus::engine::inspect
