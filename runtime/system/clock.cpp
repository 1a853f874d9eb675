#include "runtime/system/clock.h"

#include <absl/time/clock.h>

#include <algorithm>

namespace conatus::engine {

void Clock::start() {
  // A restored run does not start from zero.
  Time passed = simulated_;
  if (is_simulated()) passed = speed_ > 0 ? simulated_ / speed_ : Time();
  started_ = std::chrono::steady_clock::now() - absl::ToChronoNanoseconds(passed);
  release();
}

void Clock::hold(Time time, Time calendar) {
  simulated_ = time;
  held_calendar_ = calendar;
  is_ticking_ = false;
}

void Clock::release() {
  held_calendar_.reset();
  is_ticking_ = is_real();
}

void Clock::catch_up(Time time) {
  if (!is_real()) {
    simulated_ = time;
  } else {
    started_ =
        std::min(started_, std::chrono::steady_clock::now() - absl::ToChronoNanoseconds(time));
  }
}

Time Clock::calendar_time() const {
  if (held_calendar_) return *held_calendar_;
  const absl::Time moment =
      !is_real() ? absl::FromCivil(absl::CivilYear(2000), absl::UTCTimeZone()) + simulated_
                 : absl::Now();
  return moment - absl::UnixEpoch();
}

void Clock::advance_to(Time time) {
  if (is_real() || time == never) {
    sleep_until(time);
  } else if (speed_ == 0 || sleep_until(time / speed_)) {
    simulated_ = time;
  } else {
    simulated_ =
        std::clamp(absl::Trunc(wall_time() * speed_, absl::Nanoseconds(1)), simulated_, time);
  }
}

bool Clock::sleep_until(Time wall) {
  is_asleep_ = true;
  while (!is_interrupted() && !has_news_ && wall_time() < wall) {
    const Time until = std::min(wall, wall_time() + absl::Hours(1));
    alarm_.acquire_until(started_ + absl::ToChronoNanoseconds(until));
  }
  is_asleep_ = false;
  return wall_time() >= wall;
}

void Clock::announce() {
  if (!has_news_.exchange(true) && is_asleep_) alarm_.release();
}

void Clock::interrupt() {
  interrupted_ = true;
  alarm_.release();
}

}  // namespace conatus::engine
