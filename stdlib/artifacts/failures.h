// Tells intentions that their operations have failed.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "conatus/detail/workspaces.h"

namespace conatus::stdlib::artifacts {

// At once, in the way that CArtAgO does.
void fail_action(const Completion& done, const std::string& message,
                 const std::optional<Value>& reason);

// JaCaMo's programs often retry with no wait, until another agent or a timer has done something.
// That would keep the virtual clock still, so an agent that fails again and again is slowed down.
class Failures {
 public:
  static constexpr std::uint64_t timer = 0;  // No task has this number.

  explicit Failures(detail::WorkspaceHost& host) : host_(&host) {}

  void report(const std::string& agent, const Completion& done, const std::string& message,
              const std::optional<Value>& reason);
  void woken();
  void forget(const std::string& agent) { streaks_.erase(agent); }

  void archive(Archive& state) { state(streaks_, delayed_); }

 private:
  struct Streak {
    std::uint64_t length = 0;
    double until = 0;  // A failure after this time starts another.

    void archive(Archive& state) { state(length, until); }
  };
  struct Delayed {
    std::optional<Completion> done;
    std::string message;
    std::optional<Value> reason;

    void archive(Archive& state) { state(done, message, reason); }
  };

  detail::WorkspaceHost* host_;
  std::map<std::string, Streak> streaks_;  // By agent.
  std::deque<Delayed> delayed_;            // Each has a timer.
};

}  // namespace conatus::stdlib::artifacts
