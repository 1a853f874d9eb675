#include "runtime/system/clock.h"

#include <algorithm>

namespace conatus::engine {

Clock::Clock(ClockKind kind, double speed) : kind_(kind), speed_(speed) {
  sem_init(&alarm_, 0, 0);
  start();
}

Clock::~Clock() { sem_destroy(&alarm_); }

void Clock::start() { started_ = std::chrono::steady_clock::now(); }

void Clock::catch_up(Time time) {
  if (is_simulated()) {
    simulated_ = time;
  } else {
    started_ = std::min(started_, std::chrono::steady_clock::now() - time);
  }
}

Time Clock::calendar_time() const {
  constexpr std::chrono::sys_days epoch = std::chrono::year(2000) / 1 / 1;
  if (is_simulated()) return epoch.time_since_epoch() + simulated_;
  return std::chrono::system_clock::now().time_since_epoch();
}

void Clock::advance_to(Time time) {
  if (!is_simulated() || time == never) {
    sleep_until(time);
  } else if (speed_ == 0 ||
             sleep_until(from_milliseconds(static_cast<double>(time.count()) / 1e6 / speed_))) {
    simulated_ = time;
  } else {
    simulated_ =
        std::clamp(from_milliseconds(static_cast<double>(wall_time().count()) / 1e6 * speed_),
                   simulated_, time);
  }
}

bool Clock::sleep_until(Time wall) {
  is_asleep_ = true;
  while (!is_interrupted() && !has_news_ && wall_time() < wall) {
    const Time wake =
        started_.time_since_epoch() + std::min<Time>(wall, wall_time() + std::chrono::hours(1));
    const timespec limit = {wake.count() / 1'000'000'000, wake.count() % 1'000'000'000};
    sem_clockwait(&alarm_, CLOCK_MONOTONIC, &limit);
  }
  is_asleep_ = false;
  return wall_time() >= wall;
}

void Clock::announce() {
  if (!has_news_.exchange(true) && is_asleep_) sem_post(&alarm_);
}

void Clock::interrupt() {
  interrupted_ = true;
  sem_post(&alarm_);
}

}  // namespace conatus::engine
