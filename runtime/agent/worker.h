// What a thread lends to the agent that it is running.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/agent/loop_watch.h"
#include "runtime/agent/monitor.h"
#include "runtime/agent/poll_search.h"
#include "runtime/agent/selector.h"

namespace conatus::engine {

// The work on one long formula, counted from when it was first noticed.
struct Effort {
  std::uint64_t cycle = UINT64_MAX;  // Among the worker's.
  std::int64_t steps_left = 0;
  std::int64_t bytes_in_use = 0;
  std::int64_t steps_on_terms = 0;  // Since it last paused.
};

// The interpreter completes it.
class Worker {
 public:
  // These count Jason's cycles, and calls and answers in a query.
  struct TurnSize {
    int cycles;
    std::int64_t steps;
  };
  static constexpr TurnSize usual_turn = {1000, 200'000};
  static constexpr TurnSize short_turn = {32, 500};  // Some tens of microseconds.

  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  // These run a query to the end, without pausing. `each` gives whether it wants another answer. If
  // it does not, the bindings stay and go on `keeper`'s trail, where there is one.
  virtual bool solve(Agent& agent, const Term& formula, Unifier* keeper,
                     absl::FunctionRef<bool()> each) = 0;
  // For the frame's trigger and context, or its goal condition, which starts at `pc`.
  virtual bool solve(Agent& agent, Frame& frame, std::uint32_t pc, Unifier* keeper,
                     absl::FunctionRef<bool()> each) = 0;

  void subscribe(Subscriber& subscriber) {
    subscribers_.push_back(&subscriber);
    is_observed_ = true;
    wants_goal_states_ = wants_goal_states_ || subscriber.wants_goal_states();
  }
  void unsubscribe(const Subscriber& subscriber) {
    std::erase(subscribers_, &subscriber);
    is_observed_ = !subscribers_.empty();
    wants_goal_states_ = std::ranges::any_of(subscribers_, &Subscriber::wants_goal_states);
  }
  [[nodiscard]] bool is_observed() const { return is_observed_; }
  [[nodiscard]] bool wants_goal_states() const { return wants_goal_states_; }
  template <typename... Parameters, typename... Arguments>
  [[gnu::always_inline]] void publish(void (Subscriber::*event)(Parameters...),
                                      Arguments&&... arguments) {
    if (is_observed_) [[unlikely]]
      publish_to_all<Parameters...>(event, std::forward<Arguments>(arguments)...);
  }

  [[nodiscard]] std::unique_ptr<Query> borrow_query() {
    if (spare_queries.empty()) return std::make_unique<Query>();
    std::unique_ptr<Query> borrowed = std::move(spare_queries.back());
    spare_queries.pop_back();
    return borrowed;
  }
  void give_back(std::unique_ptr<Query> borrowed) {
    constexpr std::size_t most_spare = 16;
    if (spare_queries.size() < most_spare) spare_queries.push_back(std::move(borrowed));
  }

  void touch(Touches what) {
    touched |= static_cast<std::uint8_t>(1U << static_cast<unsigned>(what));
  }
  [[nodiscard]] bool has_touched(Touches what) const {
    return (touched >> static_cast<unsigned>(what) & 1U) != 0;
  }
  [[nodiscard]] Readings readings() const { return {has_touched(Touches::reads), clock_grain}; }
  void forget_readings() {
    touched = 0;
    clock_grain = never;
  }

  [[nodiscard]] std::uint64_t cycle_number() const {
    return cycles + static_cast<std::uint64_t>(turn_length - cycles_left);
  }
  void end_turn_within(int count) {
    const int cut = std::max(cycles_left - count, 0);
    cycles_left -= cut;
    turn_length -= cut;
  }

  // Then it also leaves out the looks at an agent's state that take long if that is large.
  [[nodiscard]] bool has_short_turns() const { return turn_size.cycles == short_turn.cycles; }

  Limits limits;
  TurnSize turn_size = usual_turn;
  std::uint64_t usual_depth = UINT64_MAX;  // A goal that is deeper needs a closer look.
  Time think_time;                         // Of each cycle.
  bool has_instants = false;               // Time stands still while any agent works.
  bool is_serial = false;                  // No other agent is running, so serial actions may.
  bool is_visiting = false;  // The same, but outside any turn, so only those of bindings may.

  // The turn.
  int turn_length = 0;          // In cycles.
  int cycles_left = 0;          // The current one included.
  std::int64_t steps_left = 0;  // A query pauses when these run out.
  // The cycle has more to do than to run the next formula. See Agent::needs_attention().
  bool attention = false;
  std::uint8_t touched = 0;  // By the actions run lately: a bit for each of Touches.
  Time clock_grain = never;  // Of the finest reading of the clock, along with `touched`.
  Time clock_shift;          // For asking what a condition will say later.
  Effort effort;
  LoopWatch loops;
  Selector selector;
  // The one that a cycle runs; an agent that pauses takes it along.
  std::unique_ptr<Query> query = std::make_unique<Query>();
  Unifier unifier;  // For bindings that are final at once.

  // Queries inside functions and actions.
  std::vector<std::unique_ptr<Query>> spare_queries;
  std::uint32_t nesting = 0;
  std::int64_t steps_before_nesting = 0;
  std::int64_t overtime_steps = 0;  // Those taken after its turn should have ended.
  // In a function or the condition of a wait. Those are evaluated in the middle of other work,
  // which could not go on if they ended its goal.
  bool is_evaluating = false;

  // Of all its turns.
  std::uint64_t cycles = 0;
  std::uint64_t extra_cycles = 0;
  std::uint64_t query_steps = 0;

 private:
  template <typename... Parameters>
  [[gnu::noinline]] void publish_to_all(void (Subscriber::*event)(Parameters...),
                                        Parameters... arguments) {
    for (Subscriber* subscriber : subscribers_) (subscriber->*event)(arguments...);
  }

  std::vector<Subscriber*> subscribers_;
  bool is_observed_ = false;
  bool wants_goal_states_ = false;
};

// Sets is_evaluating while it lasts.
class Evaluation {
 public:
  explicit Evaluation(Worker& worker)
      : flag_(&worker.is_evaluating), was_set_(std::exchange(*flag_, true)) {}
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;
  ~Evaluation() { *flag_ = was_set_; }

 private:
  bool* flag_;
  bool was_set_;
};

}  // namespace conatus::engine
