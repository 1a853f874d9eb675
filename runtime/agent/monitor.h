// The one stream of events that tells what agents do. The trace, the profiler, the debugger, the
// test runner with its coverage, and the viewer all subscribe to it.
#pragma once

#include "runtime/agent/event_queue.h"

namespace conatus::engine {

// It is told on the agent's thread, as things happen. The agent runs the same instructions whether
// or not anybody subscribes.
class Subscriber {
 public:
  Subscriber() = default;
  Subscriber(const Subscriber&) = delete;
  Subscriber& operator=(const Subscriber&) = delete;
  virtual ~Subscriber() = default;

  virtual void before_selection(Agent& /*agent*/, const Event& /*event*/) {}
  // A plan's trigger, or a rule's head, is about to be compared.
  virtual void before_trying(const Code& /*code*/) {}
  virtual void after_rule_head(const Rule& /*rule*/) {}
  // A return or a failure has come back to this code. It is null at the end of the agent's turn.
  virtual void after_return(const Code* /*code*/) {}
  // Null if no plan applies. Otherwise its frame is on top of the current or the newest intention.
  virtual void after_selection(Agent& /*agent*/, const Plan* /*plan*/) {}
  virtual void before_step(Agent& /*agent*/, const Intention& /*intention*/) {}
  // `state` is achieved, failed or dropped. A plan that simply runs to its end may go unreported.
  virtual void after_plan(Agent& /*agent*/, const Frame& /*frame*/, const Term& /*state*/) {}
  // No plan handles its failure, so it is about to be dropped.
  virtual void before_giving_up(Agent& /*agent*/, const Intention& /*intention*/) {}

  // A goal has reached one of the states that meta events name. That is dear to tell, so only a
  // subscriber that asks is sure to hear.
  [[nodiscard]] virtual bool wants_goal_states() const { return false; }
  virtual void after_goal_state(Agent& /*agent*/, TriggerKind /*kind*/, const Term& /*goal*/,
                                KnownName /*state*/, const Term& /*reason*/) {}
};

// A subscriber that controls the run. Each call may take as long as it likes, and look at any agent
// meanwhile. That is how a run is paused with no effect on its result. A monitored system runs on
// one thread.
class Monitor : public Subscriber {
 public:
  virtual void between_rounds() = 0;
  // Instead of Clock::advance_to(). It returns early if it has given an agent something to do.
  virtual void advance_to(Time time) = 0;
};

}  // namespace conatus::engine
