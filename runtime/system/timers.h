// What is due later. Each timer is a plain record that names what it wakes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>

#include "runtime/agent/member.h"

namespace conatus::engine {

struct Timer {
  // Those that are due together fire in this order.
  enum class Kind : std::uint8_t { callback, wake, kill, stop };

  Time due;
  Kind kind = Kind::stop;
  std::uint64_t number = 0;  // Of the agent, or of the environment's callback.
  Member* agent = nullptr;

  bool operator<(const Timer& other) const {
    return due != other.due ? due < other.due
                            : std::tie(kind, number) < std::tie(other.kind, other.number);
  }
};

class Timers {
 public:
  [[nodiscard]] bool empty() const { return timers_.empty(); }
  [[nodiscard]] Timer first() const { return empty() ? Timer{never} : *timers_.begin(); }
  [[nodiscard]] std::uint64_t last_callback() const { return last_callback_; }

  // An agent has one alarm, which this replaces.
  void set_alarm(Member& agent, Time due);
  // Gives the callback's number.
  std::uint64_t add_callback(Time due);
  void add_kill(Member& agent, Time due);
  void add_stop(Time due) { timers_.insert({due}); }
  void cancel_all_of(Member& agent);
  // Nothing once it comes to a callback that is newer than `last_callback`.
  std::optional<Timer> take_due(Time now, std::uint64_t last_callback);

 private:
  template <typename>
  friend struct Layout;

  pool::Set<Timer> timers_;
  std::multimap<std::uint64_t, Timer> kills_;  // By agent.
  std::uint64_t last_callback_ = 0;
};

}  // namespace conatus::engine
