// Makes a run on the real clock repeatable. The clock is read between rounds and held during them,
// and a replay gets the same readings.
#pragma once

#include <deque>

#include "runtime/system/clock.h"

namespace conatus::engine::inspect {

class ClockJournal {
 public:
  struct Reading {
    std::uint64_t round = 0;
    std::uint64_t call = 0;  // Of Monitor::between_rounds(), since that round.
    Time time;
    Time calendar;
  };

  // How far the run has got in the journal.
  struct Place {
    std::size_t next = 0;
    Reading latest;  // Its round and call are the run's, and may be later than its time.
  };

  // One of these two, in each call of Monitor::between_rounds(). It forgets any later readings.
  void record(Clock& clock, std::uint64_t round);
  // Gives false, and does nothing, if the run has not come this way before.
  [[nodiscard]] bool replay(Clock& clock, std::uint64_t round);
  // In Monitor::advance_to().
  void note_sleep() { has_slept_ = true; }
  // When a sleep until `due` ended the first time.
  [[nodiscard]] Time end_of_sleep(Time due) const;

  [[nodiscard]] const Place& place() const { return place_; }
  // The call in which the place was taken is made again.
  void return_to(const Place& place);
  void forget_before(const Place& place);
  [[nodiscard]] std::size_t bytes() const { return readings_.size() * sizeof(Reading); }

 private:
  [[nodiscard]] std::uint64_t next_call(std::uint64_t round) const {
    return round == place_.latest.round ? place_.latest.call + 1 : 1;
  }
  [[nodiscard]] const Reading* upcoming() const;

  std::deque<Reading> readings_;
  std::size_t forgotten_ = 0;
  Place place_;
  bool has_slept_ = false;
};

}  // namespace conatus::engine::inspect
