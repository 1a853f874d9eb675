// How much a program may use. docs/limits.md gives the reasons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace conatus::engine {

// 4 GB, or a third of what the machine and its administrator allow, if that is less.
[[nodiscard]] std::uint64_t usual_memory_limit();

struct Limits {
  std::uint64_t memory = usual_memory_limit();  // Bytes, for all the agents of a system.
  std::uint64_t steps = 200'000'000;            // For one formula or context.
  // For a query that cannot pause, and so holds up a host's frame.
  std::uint64_t nested_steps = 1'000'000'000'000'000;
  // The same for one action or one walk over a term, and for what a query has to undo.
  std::uint64_t action_steps = 1'000'000'000'000'000;
  // Cycles of all the agents in one simulated instant, while something waits for a later one.
  std::uint64_t instant = 600'000'000;
  std::uint64_t depth = 4'000'000;    // Of rules in a query, or goals in an intention.
  std::uint64_t text = 100'000'000;   // Bytes in a string, an atom or a printed line.
  std::uint64_t backlog = 1'000'000;  // An agent's messages, events and intentions.
  std::uint64_t agents = 2'000'000;
  std::uint64_t source = 100'000'000;  // Bytes in a file that is read.
  std::uint64_t nesting = 250;         // Of brackets in a clause, or functions within functions.
  std::uint64_t operators = 2000;      // Chained in a clause.

  // Throws Error if there is no such limit, or the value is out of its range.
  void set(std::string_view name, double value);

  bool operator==(const Limits&) const = default;
};

// The usual ones in a host, whose loop must get its turn.
[[nodiscard]] Limits limits_in_host();
// The usual ones on the game clock, where whatever cannot pause has to fit well within a frame.
[[nodiscard]] Limits limits_in_frames();
// For what a host does between its frames, at its own cost.
[[nodiscard]] Limits outside_frames(Limits limits);

using Limit = std::uint64_t Limits::*;

[[nodiscard]] std::string_view name_of(Limit limit);
// Those that are not the usual ones.
[[nodiscard]] std::vector<Limit> changed_in(const Limits& limits);
// Such as "the limit depth=4000000", which is also how it is changed.
[[nodiscard]] std::string describe(const Limits& limits, Limit limit);

// It fails the goal at once. Unlike a TermError, it never counts as a false condition, since the
// search would then go on and pass the limit again.
class LimitError : public std::runtime_error {
 public:
  // `problem` is such as "rules are nested too deeply".
  LimitError(std::string_view problem, const Limits& limits, Limit limit);

  [[nodiscard]] Limit limit() const { return limit_; }

 private:
  Limit limit_;
};

}  // namespace conatus::engine
