// What lies outside the agents: an environment, and actions that finish later.
#pragma once

#include <cstdint>

#include "runtime/agent/host.h"

namespace conatus::engine {

// Called on the thread that runs the system, while no agent runs in a round.
class EnvironmentPort {
 public:
  enum class Rest : std::uint8_t {
    disturbed,  // It may have woken agents.
    held,       // Time must stand still until there is news.
    open,       // Time may move on, but the run must not end.
    closed,
  };

  EnvironmentPort() = default;
  EnvironmentPort(const EnvironmentPort&) = delete;
  EnvironmentPort& operator=(const EnvironmentPort&) = delete;
  virtual ~EnvironmentPort() = default;

  [[nodiscard]] virtual bool has_environment() const = 0;
  virtual void act(Agent& agent, const Term& action) = 0;
  // As Host's, and unlike the rest, from any thread.
  [[nodiscard]] virtual std::vector<Term> fetch_percepts(const Member& agent, std::size_t offer,
                                                         bool subscribes) = 0;
  virtual void joined(Agent& agent) = 0;
  virtual void left(Agent& agent) = 0;
  // At the commit, which takes agents in their order, so that no sum depends on the threads.
  virtual void measured(const Member& agent, const Measurement& measurement) = 0;
  virtual void recorded(const Member& agent, const Value& row) = 0;
  // The time has come for what Scheduler::call_back_after() gave that number.
  virtual void call_back(std::uint64_t number) = 0;
  // After Clock::announce().
  virtual void take_news() = 0;
  // Whether something will happen once every agent is asleep, so that none may work for ever.
  [[nodiscard]] virtual bool awaits_rest() const = 0;
  // Every agent is asleep. `has_changed` if anything has run since the last call.
  virtual Rest rest(bool has_changed) = 0;
  // A game's frame is over while some agents are still busy, and they may never rest.
  virtual void settle_early() {}
  // Time is about to move on, or the run is over.
  virtual void end_instant() = 0;
  // A run or a slice is over.
  virtual void stopped() = 0;
};

}  // namespace conatus::engine
