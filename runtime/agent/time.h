// Times and lengths of time on a run's clock.
#pragma once

#include <absl/time/time.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace conatus::engine {

// Since the start of the run, in whole nanoseconds.
using Time = absl::Duration;
inline constexpr Time never = absl::InfiniteDuration();

// Programs count milliseconds in doubles, which stay exact this far.
inline constexpr std::int64_t years_on_the_clock = 100'000;
inline constexpr Time end_of_clock = absl::Hours(years_on_the_clock * 8766);

// Rounds down. Whatever is longer than the clock lasts gives a time that is past its end.
[[nodiscard]] inline Time from_milliseconds(double count) {
  if (!(count > 0)) return {};
  if (count < 9e9) return absl::Nanoseconds(static_cast<std::int64_t>(count * 1e6));
  double whole = 0;
  const double fraction = std::modf(std::min(count, 1e18), &whole);
  return absl::Milliseconds(static_cast<std::int64_t>(whole)) +
         absl::Nanoseconds(static_cast<std::int64_t>(fraction * 1e6));
}
// Whole ones, as Jason gives them.
[[nodiscard]] inline double to_milliseconds(Time time) {
  return static_cast<double>(absl::ToInt64Milliseconds(time));
}
// How many of `unit` there are in a time, with the fraction.
[[nodiscard]] inline double count_in(Time unit, Time time) {
  return absl::FDivDuration(time, absl::Nanoseconds(1)) /
         static_cast<double>(absl::ToInt64Nanoseconds(unit));
}
[[nodiscard]] inline double to_seconds(Time time) { return count_in(absl::Seconds(1), time); }

}  // namespace conatus::engine
