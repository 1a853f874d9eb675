// The snapshots that a replay can start from, within a fixed amount of memory.
#pragma once

#include <absl/functional/function_ref.h>

#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "tools/inspect/clock_journal.h"
#include "tools/inspect/repeat_filter.h"

namespace conatus::engine::inspect {

// A moment of a run. A point is where a debugger can stop: before a formula, after a selection, or
// at a failure that no plan handles.
struct Position {
  std::uint64_t round = 0;
  std::uint64_t point = 0;
  bool is_after_round = false;
  Time time;
  bool is_end = false;

  [[nodiscard]] auto key() const { return std::tie(round, point, is_after_round, is_end, time); }
  friend bool operator<(const Position& one, const Position& other) {
    return one.key() < other.key();
  }
};

// A position, with how many events the observer had heard by then.
struct Bookmark {
  Position position;
  EventCount events;
};

// What a tool knows of a run beside its snapshot.
struct Memento {
  std::function<void()> recall;
  std::size_t bytes = 0;
};

struct Checkpoint {
  Position position;
  std::uint64_t work = 0;  // Of the run so far, as a measure of what a replay costs.
  std::string snapshot;
  Memento memento;
  ClockJournal::Place clock;
  // Where the user changed the run, just before. No replay leads here from an earlier checkpoint.
  std::optional<Bookmark> change;
};

// In the order of the run, which has passed some of them and has the others ahead.
class Checkpoints {
 public:
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] std::size_t bytes() const;
  // These two need one that has been passed.
  [[nodiscard]] const Checkpoint& first() const { return all_.front(); }
  [[nodiscard]] const Checkpoint& last_passed() const { return all_.at(passed_ - 1); }
  [[nodiscard]] std::optional<Bookmark> next_change() const;

  // Where the run is.
  void add(Checkpoint checkpoint);
  // Between rounds. Gives false if the run has missed one, and so differs from what it was.
  [[nodiscard]] bool pass(const Position& here);
  // To the last that is early enough, or else to the first.
  const Checkpoint& return_to(absl::FunctionRef<bool(const Position&)> is_early_enough);
  // Drops those ahead that are later than this, or follow a change.
  void cut_after(const Position& end);
  // Keeps most where the run is, and fewer with the distance. The last that was passed stays.
  void thin_to(std::size_t most_bytes);
  // The same, but it drops the oldest. Gives whether there was one to drop.
  bool drop_first();

 private:
  [[nodiscard]] std::optional<std::size_t> least_needed() const;
  void drop(std::size_t index);

  std::vector<Checkpoint> all_;
  std::size_t passed_ = 0;
};

}  // namespace conatus::engine::inspect
