// Proves that an agent is in a pure poll: that it has come back to a state it was in, having
// changed nothing on the way. It would then go round for ever, until something else changes.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/agent/event_queue.h"
#include "runtime/agent/plan_library.h"

namespace conatus::engine {

// What some work has read besides its own agent.
struct Readings {
  bool shared_state = false;
  Time clock_grain = never;  // The smallest change of time that it could tell.

  [[nodiscard]] bool any() const { return shared_state || clock_grain != never; }
  void add(const Readings& others) {
    shared_state = shared_state || others.shared_state;
    clock_grain = std::min(clock_grain, others.clock_grain);
  }
};

// The intentions and events that are under way, up to the names of variables. It is described once
// to record it, and after that to compare. Each `add` gives false at a difference.
class RunState {
 public:
  explicit RunState(const PlanLibrary& plans) : plans_(&plans) {}

  // These give false too if `budget` runs out, and lessen it by the work done.
  bool record(std::int64_t& budget, absl::FunctionRef<bool(RunState&)> describe);
  bool matches(std::int64_t& budget, absl::FunctionRef<bool(RunState&)> describe);
  void clear();

  bool add(std::uint64_t word);
  bool add(const Intention& intention);
  bool add(const Event& event);

 private:
  template <typename>
  friend struct Layout;

  bool walk(std::int64_t& budget, absl::FunctionRef<bool(RunState&)> describe);
  bool add(const Frame& frame);
  bool add(const FrameExtras& extras);
  bool add(const Term& term);
  bool add_ground(const Term& term);
  bool add_code(const Term& code);

  const PlanLibrary* plans_;
  std::vector<std::uint64_t> words_;
  std::vector<Term> terms_;  // The ground ones, which are not taken apart.
  std::vector<Term> codes_;
  std::size_t next_code_ = 0;
  std::size_t next_word_ = 0;
  std::size_t next_term_ = 0;
  std::vector<const Cell*> variables_;
  std::int64_t budget_ = 0;
  bool is_recording_ = false;
};

// Brent's search for a cycle. Most busy agents are not polling, so it runs only now and then, on a
// small share of the work that the agent does.
class PollSearch : public pool::Pooled {
 public:
  // Numbers that move on whenever the agent changes something.
  using Versions = std::array<std::uint64_t, 4>;

  explicit PollSearch(const PlanLibrary& plans) : anchor_(plans) {}

  [[nodiscard]] bool is_active() const { return is_active_; }
  [[nodiscard]] bool is_proven() const { return is_proven_; }
  // Since the last restart.
  [[nodiscard]] Readings& readings() { return readings_; }
  // How many restarts there have been. Loops that began after the same one saw the same things.
  [[nodiscard]] std::uint32_t epoch() const { return epoch_; }

  void count_cycles(int cycles);
  // No search gets more than `most_budget`.
  void charge_cycle(std::int64_t most_budget);
  // Something has changed, so states seen so far prove nothing.
  void restart();
  // Looks at the agent's state at the turn of a loop.
  void sample(const Versions& versions, absl::FunctionRef<bool(RunState&)> describe);

 private:
  template <typename>
  friend struct Layout;

  static constexpr std::int64_t least_budget = 200;

  RunState anchor_;
  Versions versions_{};
  Readings readings_;
  std::int64_t cycles_since_search_ = 0;
  std::int64_t next_budget_ = least_budget;  // What the next search may spend.
  std::int64_t budget_ = 0;                  // What is left of that.
  std::uint32_t samples_left_ = 0;           // Until the anchor moves.
  std::uint32_t stride_ = 0;                 // Zero while there is no anchor.
  std::uint32_t epoch_ = 1;
  bool has_restarted_ = false;  // During this search.
  bool is_active_ = false;
  bool is_proven_ = false;
};

}  // namespace conatus::engine
