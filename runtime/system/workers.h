// The threads that give agents their turns, each with a workspace of its own.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/agent/goal_states.h"
#include "runtime/agent/profile.h"
#include "runtime/system/executor.h"
#include "runtime/system/options.h"
#include "runtime/system/slice.h"
#include "runtime/vm/interpreter.h"

namespace conatus::engine {

// Each turn sets its agent's `status`, `backlog` and `turn_work`. The agents are all local.
class Workers {
 public:
  Workers(const SystemOptions& options, const Clock& clock, pool::Account& memory);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() = default;

  // Takes over the limits and the think time. Not during a round.
  void configure(const SystemOptions& options);

  // Either may be null. Not during a round. With a monitor, it uses one thread.
  void set_monitor(Monitor* former, Monitor* monitor);

  // Throws Interrupted.
  [[gnu::always_inline]] void give_turns(std::span<Member* const> agents, Time now) {
    agents.size() == 1 ? give_turn(*agents.front(), own_.worker, now) : share_out(agents, now);
  }
  // On this thread alone, until work_done() has spent the budget. Gives how many had their turn.
  std::size_t give_turns_within(const Budget& budget, std::span<Member* const> agents, Time now);
  void give_serial_turn(Member& agent, Time now);
  // The serial turn that is under way ends with its cycle.
  void end_serial_turn() { own_.worker.end_turn_within(1); }
  // Lets `work` use an agent between its turns.
  void visit(Agent& agent, absl::FunctionRef<void()> work);
  // In a visit. See Interpreter::find_busy_intention().
  [[nodiscard]] const Intention* find_busy_intention(Agent& agent) {
    return visitor_.find_busy_intention(agent);
  }

  // By this thread, in cycles. A query step costs about an eighth of one.
  [[nodiscard]] std::uint64_t work_done() const {
    return own_.worker.cycles + (own_.worker.query_steps / 8);
  }
  [[nodiscard]] std::uint64_t cycles() const { return total(&Worker::cycles); }
  [[nodiscard]] std::uint64_t query_steps() const { return total(&Worker::query_steps); }
  [[nodiscard]] std::vector<Profile::Row> profile() const;

 private:
  template <typename>
  friend struct Layout;

  // Padded, so that threads do not share a cache line.
  struct alignas(128) Thread {
    Interpreter worker;
    Profile profile;
  };

  [[gnu::always_inline]] static void give_turn(Member& member, Interpreter& worker, Time now) {
    auto& agent = static_cast<Agent&>(member);
    const std::uint64_t cycles = worker.cycles + worker.extra_cycles;
    const std::uint64_t steps = worker.query_steps;
    agent.status = worker.run(agent, now);
    agent.backlog = agent.count_backlog();
    // Rounded for this turn alone, so that who else has used the worker makes no difference.
    agent.turn_work = static_cast<std::uint32_t>(std::min<std::uint64_t>(
        worker.cycles + worker.extra_cycles - cycles + ((worker.query_steps - steps) / 4),
        UINT32_MAX));
  }
  void share_out(std::span<Member* const> agents, Time now);
  void check_interruption() const {
    if (clock_->is_interrupted() && !finishes_rounds_) throw Interrupted();
  }
  [[gnu::noinline]] void give_turns_in_parallel(std::span<Member* const> agents, Time now);
  [[nodiscard]] std::uint64_t total(std::uint64_t Worker::* count) const;

  goal_states::Recorder goal_recorder_;
  Thread own_;
  Interpreter visitor_;
  std::deque<Thread> others_;
  std::vector<Thread*> threads_ = {&own_};
  const Clock* clock_;
  pool::Account* memory_;
  Executor executor_;
  std::uint64_t long_turn_;  // In cycles. With one thread, no turn counts as long.
  bool finishes_rounds_;
};

}  // namespace conatus::engine
