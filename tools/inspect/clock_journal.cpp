#include "tools/inspect/clock_journal.h"

#include <algorithm>
#include <utility>

namespace conatus::engine::inspect {

void ClockJournal::record(Clock& clock, std::uint64_t round) {
  // A reading for each round would fill the memory in seconds.
  constexpr Time grain = absl::Milliseconds(1);
  Reading& latest = place_.latest;
  latest.call = next_call(round);
  latest.round = round;
  readings_.resize(place_.next - forgotten_);
  if (std::exchange(has_slept_, false) || place_.next == 0 ||
      clock.wall_time() - latest.time >= grain) {
    clock.release();
    latest.time = std::max(latest.time, clock.now());
    latest.calendar = clock.calendar_time();
    readings_.push_back(latest);
    ++place_.next;
  }
  clock.hold(latest.time, latest.calendar);
}

bool ClockJournal::replay(Clock& clock, std::uint64_t round) {
  Reading& latest = place_.latest;
  const Reading* next = upcoming();
  if (next != nullptr && next->round == round && (has_slept_ || next->call <= next_call(round))) {
    latest = *next;
    ++place_.next;
    clock.leave_out(clock.wall_time() - latest.time);
  } else if (has_slept_ || (next != nullptr && next->round < round)) {
    return false;
  } else {
    latest.call = next_call(round);
    latest.round = round;
  }
  has_slept_ = false;
  clock.hold(latest.time, latest.calendar);
  return true;
}

Time ClockJournal::end_of_sleep(Time due) const {
  const Reading* next = upcoming();
  return next != nullptr && next->round == place_.latest.round ? next->time : due;
}

void ClockJournal::return_to(const Place& place) {
  place_ = place;
  --place_.latest.call;
  has_slept_ = false;
}

void ClockJournal::forget_before(const Place& place) {
  for (; forgotten_ < place.next; ++forgotten_) readings_.pop_front();
}

const ClockJournal::Reading* ClockJournal::upcoming() const {
  const std::size_t index = place_.next - forgotten_;
  return index < readings_.size() ? &readings_[index] : nullptr;
}

}  // namespace conatus::engine::inspect
