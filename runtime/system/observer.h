// How a system reports. The library itself never prints.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/agent/host.h"
#include "runtime/syntax/diagnostic.h"

namespace conatus::engine {

// Told between rounds, on the thread that runs the system.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual void printed(std::string_view agent, std::string_view line) = 0;
  // What an agent with verbose=0 prints.
  virtual void wrote(std::string_view agent, std::string_view text) { printed(agent, text); }
  virtual void reported(const syntax::Diagnostic& diagnostic) = 0;
  // Otherwise it gets the first few at each place, and a count of the rest.
  [[nodiscard]] virtual bool wants_every_problem() const { return false; }
  // These two are called only if the system's options ask for them.
  virtual void delivered(const Message& /*message*/) {}
  virtual void goal_changed(std::string_view /*agent*/, const GoalChange& /*change*/) {}
  // The commit has come to an Output with that mark.
  virtual void reached(std::uint64_t /*mark*/) {}
  // The system is about to sleep, or has been busy for a while.
  virtual void flush() {}

  // `agent` is empty for the environment.
  virtual void traced(std::string_view /*agent*/, const Value& /*event*/) {}
  [[nodiscard]] virtual bool wants_events() const { return false; }
  // An environment action has started, or is done, failed or cancelled.
  virtual void acted(std::string_view /*agent*/, const Value& /*action*/,
                     std::string_view /*state*/, const Value* /*reason*/) {}
  [[nodiscard]] virtual bool wants_actions() const { return false; }
  virtual void joined(Agent& /*agent*/) {}
  virtual void left(Agent& /*agent*/) {}
  // A metric has a new value.
  virtual void measured(const std::string& /*name*/, double /*value*/) {}
  virtual void changed_parameter(const std::string& /*name*/, const Value& /*value*/) {}
};

}  // namespace conatus::engine
