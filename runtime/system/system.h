// A multi-agent system, run in rounds.
//
// In a round every agent that is awake runs a fixed number of cycles and touches only itself. Then
// one thread commits what they did: printing, messages, and serial actions. So the result does not
// depend on how many threads there are.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/agent/host.h"
#include "runtime/logic/profile.h"
#include "runtime/syntax/project.h"
#include "runtime/system/clock.h"
#include "runtime/system/directory.h"
#include "runtime/system/executor.h"
#include "runtime/system/observer.h"
#include "runtime/system/population.h"
#include "runtime/system/programs.h"
#include "runtime/system/surroundings.h"

namespace conatus::engine {

struct SystemOptions {
  ClockKind clock = ClockKind::real;
  double speed = 0;  // Of the simulated clock; zero is as fast as it can go.
  Time until = never;
  std::uint64_t seed = 0;
  std::size_t threads = 1;
  bool keep_alive = false;
  bool profile = false;
  bool reports_messages = false;
  bool reports_goals = false;
  std::int64_t nested_limit = INT64_MAX;  // Steps of a query that cannot pause.
  Monitor* monitor = nullptr;             // It must outlive the system.
};

enum class Ending : std::uint8_t {
  stopped,
  finished,
  time_is_up,
  interrupted,
  out_of_budget,
  waiting
};

// A part of a run, which never sleeps. The work is counted in cycles.
struct Slice {
  Time length{};
  std::uint64_t budget = UINT64_MAX;
};

struct Statistics {
  std::uint64_t agents = 0;
  std::uint64_t rounds = 0;
  std::uint64_t cycles = 0;
  std::uint64_t query_steps = 0;
  std::uint64_t messages = 0;
  std::uint64_t unhandled_failures = 0;
  std::uint64_t unexplained_failures = 0;  // Repeats, which were not reported.
  std::int64_t peak_bytes = 0;             // Of terms, frames, events and messages, between rounds.
};

class System final : public Host {
 public:
  // How many cycles an agent may run in one simulated instant before the clock moves on without it.
  static constexpr std::uint32_t allowance = 1'000'000;

  // All four references must outlive the system.
  System(const Library& library, Observer& observer, Surroundings& surroundings,
         syntax::SourceFiles& files, const SystemOptions& options);
  ~System() override;

  // Adds none, and gives null, unless they all load. Otherwise gives the last, if there is one.
  Agent* add_agents(const std::vector<syntax::AgentDeclaration>& declarations,
                    syntax::Diagnostics& diagnostics);
  // Only before there are agents.
  void set_seed(std::uint64_t seed) { options_.seed = seed; }
  // With no slice, it runs to the end.
  Ending run(std::optional<Slice> slice = {});
  // Messages that agents send then go to `courier`, which must deliver them itself.
  void set_courier(std::function<void(std::unique_ptr<Message>)> courier) {
    courier_ = std::move(courier);
  }
  // Safe from any thread, and in a signal handler.
  void interrupt() { clock_.interrupt(); }

  [[nodiscard]] int exit_status() const { return exit_status_; }
  [[nodiscard]] Statistics statistics() const;
  [[nodiscard]] std::vector<Profile::Row> profile() const;

  // What any action may read.
  [[nodiscard]] const Library& library() const override { return *library_; }
  [[nodiscard]] Time now() const override { return clock_.now(); }
  [[nodiscard]] Agent* find_agent(const Term& name) const override {
    return population_.find(name);
  }
  [[nodiscard]] bool wants_problem(const syntax::Span& place) const override;
  [[nodiscard]] bool is_interrupted() const override;
  [[nodiscard]] bool has_environment() const override { return surroundings_->has_environment(); }
  [[nodiscard]] Clock& clock() { return clock_; }
  [[nodiscard]] const Clock& clock() const { return clock_; }
  [[nodiscard]] const Population& population() const { return population_; }

  // What only serial actions may do.
  // The name gets a number if it is taken.
  Agent& create_agent(std::string_view name, const Program& program, const AgentOptions& options);
  // With a delay, these first raise +jag_shutting_down.
  void kill_agent(Agent& agent, Time delay);
  void stop(Time delay, int exit_status);
  void deliver(std::unique_ptr<Message> message);
  void act(Agent& agent, const Term& action) override { surroundings_->act(agent, action); }
  // Lets `work` query or change an agent, which then gets a turn.
  void visit(Agent& agent, absl::FunctionRef<void()> work);
  void call_after(Time delay, std::function<void()> work);
  // Gives null if it does not load, having reported why.
  const Program* load(const syntax::LoadRequest& request, const std::string& into_namespace);
  [[nodiscard]] Programs& programs() { return programs_; }
  [[nodiscard]] Directory& directory() { return directory_; }
  [[nodiscard]] std::uint64_t next_number() { return ++last_number_; }

 private:
  // Padded, so that threads do not share a cache line.
  struct alignas(128) Thread {
    Worker worker;
    Profile profile;
    std::int64_t bytes = 0;
  };

  // A timer wakes its agent, unless it is one of these.
  enum class Alarm : std::uint8_t { call, wake, kill, stop };
  using TimerKey = std::tuple<Time, Alarm, std::uint64_t>;

  std::optional<Ending> go_on(std::uint64_t work_limit);
  void start_round();
  void run_round();
  // Gives whether the round is over, as opposed to the work allowed.
  bool run_round_until(std::uint64_t work_limit);
  void run_agent(Resident& agent, Worker& worker) const;
  void commit();
  void commit_agent(Resident& agent);
  void commit_output(Agent& agent);
  void report(const syntax::Diagnostic& diagnostic);
  void schedule(Resident& agent) {
    if (!std::exchange(agent.is_scheduled, true)) awake_.push_back(&agent);
  }
  void run_serial_actions();
  void park_spent_agents();
  void bury_dead();
  void fire_timers();
  // With nobody awake, moves time on. Gives an ending if that is as far as this call goes.
  std::optional<Ending> pass_time();
  void advance_clock(Time time);
  std::optional<Ending> note_restlessness();
  void unpark();
  void report_blocked();

  const Library* library_;
  Observer* observer_;
  Surroundings* surroundings_;
  SystemOptions options_;
  Clock clock_;
  Programs programs_;  // Before the agents, which use its constants until they are gone.
  Directory directory_;
  std::deque<Thread> threads_;
  Worker visitor_;
  Population population_;
  Executor executor_;
  std::function<void(std::unique_ptr<Message>)> courier_;

  std::vector<Resident*> awake_;
  std::vector<Resident*> running_;
  std::vector<Resident*> scratch_;
  std::vector<Resident*> parked_;
  std::vector<std::unique_ptr<Resident>> dead_;
  std::map<TimerKey, Resident*> timers_;
  std::map<std::uint64_t, std::function<void()>> calls_;
  std::multimap<const Resident*, TimerKey> death_timers_;
  std::map<std::pair<const syntax::SourceFile*, std::uint32_t>, int> problems_by_place_;
  int problems_ = 0;

  Time round_time_{};
  Time until_ = never;                    // Where this call of run() stops.
  std::optional<std::size_t> paused_at_;  // In `running_`, if a budget ran out in a round.
  std::uint64_t last_call_ = 0;
  std::uint64_t restless_turns_ = 0;
  std::size_t busy_agents_ = 0;
  std::uint64_t last_number_ = 0;
  Statistics statistics_;
  std::int64_t other_bytes_ = 0;  // What the other threads have allocated.
  int exit_status_ = 0;
  bool is_stopped_ = false;
  bool has_parked_ = false;
  bool has_started_ = false;
  bool may_sleep_ = true;
  bool has_changed_ = true;  // Since the surroundings last rested.
};

// Actions run only inside a system.
[[nodiscard]] inline System& system_of(const Call& call) {
  return static_cast<System&>(agent_of(call).host());
}

}  // namespace conatus::engine
