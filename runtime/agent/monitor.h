// What a debugger hears of a run.
#pragma once

#include "runtime/agent/intention.h"

namespace conatus::engine {

// Each call may take as long as it likes, and look at any agent meanwhile. That is how a run is
// paused with no effect on its result. A monitored system runs on one thread.
class Monitor {
 public:
  Monitor() = default;
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  virtual ~Monitor() = default;

  virtual void before_selection(Agent& agent, const Event& event) = 0;
  // Null if no plan applies. Otherwise its frame is on top of the current or the newest intention.
  virtual void after_selection(Agent& agent, const Plan* plan) = 0;
  virtual void before_step(Agent& agent, const Intention& intention) = 0;
  // `state` is achieved, failed or dropped. A plan that simply runs to its end may go unreported.
  virtual void after_plan(Agent& /*agent*/, const Frame& /*frame*/, const Term& /*state*/) {}
  // No plan handles its failure, so it is about to be dropped.
  virtual void before_giving_up(Agent& /*agent*/, const Intention& /*intention*/) {}
  virtual void between_rounds() = 0;
  // Instead of Clock::advance_to(). It returns early if it has given an agent something to do.
  virtual void advance_to(Time time) = 0;
};

}  // namespace conatus::engine
