// The time of a run: the machine's, a simulated one that jumps from timer to timer, or a game's,
// which its host moves.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "runtime/agent/host.h"
#include "runtime/platform/semaphore.h"

namespace conatus::engine {

enum class ClockKind : std::uint8_t { real, simulated, game };

class Clock {
 public:
  // A simulated clock with a `speed` above zero keeps to that many times real time.
  Clock(ClockKind kind, double speed) : kind_(kind), speed_(speed) {}

  // Until then the time stands still, however long loading takes.
  void start();
  // Takes a pause that has just ended out of the wall time.
  void leave_out(Time pause) { started_ += absl::ToChronoNanoseconds(pause); }
  // Catches up with another process's clock. It never goes back.
  void catch_up(Time time);
  // A real clock shows these readings until it is released, so that a round can be replayed.
  void hold(Time time, Time calendar);
  void release();
  [[nodiscard]] bool is_real() const { return kind_ == ClockKind::real; }
  [[nodiscard]] bool is_simulated() const { return kind_ == ClockKind::simulated; }
  [[nodiscard]] Time now() const { return is_ticking_ ? wall_time() : simulated_; }
  [[nodiscard]] Time wall_time() const {
    return absl::FromChrono(std::chrono::steady_clock::now() - started_);
  }
  // Since 1970. On the other two clocks, a run starts at midnight UTC on 1 January 2000.
  [[nodiscard]] Time calendar_time() const;

  [[nodiscard]] bool would_sleep() const { return is_real() || speed_ > 0; }
  // Returns early if interrupted, or if there is news while it sleeps.
  void advance_to(Time time);
  // From any thread: says that the environment has news.
  void announce();
  [[nodiscard]] bool has_news() const { return has_news_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool take_news() { return has_news() && has_news_.exchange(false); }
  // Safe in a signal handler.
  void interrupt();
  [[nodiscard]] bool is_interrupted() const { return interrupted_.load(std::memory_order_relaxed); }

 private:
  template <typename>
  friend struct Layout;

  // Gives whether it slept that long.
  bool sleep_until(Time wall);

  ClockKind kind_;
  double speed_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  Time simulated_;
  std::optional<Time> held_calendar_;
  bool is_ticking_ = false;  // It is real, has started, and is not held.
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> has_news_ = false;
  std::atomic<bool> is_asleep_ = false;
  platform::Semaphore alarm_;
};

}  // namespace conatus::engine
