// Divides a run into ticks, and each tick into phases.
#pragma once

#include <vector>

#include "conatus/service.h"

namespace conatus::space {

// It raises +setup and +after_tick(0); then for each tick +tick(N), each +phase(Name) and
// +after_tick(N); and at last +finish. Each waits until agents have dealt with the one before.
class Ticks {
 public:
  // These two throw Error. `count` may be infinite.
  void start(double count, std::vector<Value> phases, double period, double now);
  void stop();
  // Zero before the first.
  [[nodiscard]] double number() const { return number_; }
  [[nodiscard]] bool has_finished() const { return next_ == Step::finished; }

  // When all has settled. Gives whether it has raised an event or set a timer.
  [[nodiscard]] bool advance(ServiceHost& host);
  // Its timer is due.
  void begin_tick(ServiceHost& host);

  void archive(Archive& state);

 private:
  enum class Step : std::uint8_t { unstarted, setup, phases, next_tick, timer, finished };

  Step next_ = Step::unstarted;
  double number_ = 0;
  double count_ = 0;
  std::vector<Value> phases_;
  std::size_t next_phase_ = 0;
  double period_ = 0;  // In milliseconds.
  double started_at_ = 0;
};

}  // namespace conatus::space
