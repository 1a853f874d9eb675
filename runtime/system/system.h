// A multi-agent system, run in rounds.
//
// In a round every agent that is awake takes a turn of some cycles and touches only itself. Then
// one thread commits what they did: printing, messages, and serial actions. So the result does not
// depend on how many threads there are.
#pragma once

#include <algorithm>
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
#include "runtime/system/environment_port.h"
#include "runtime/system/executor.h"
#include "runtime/system/observer.h"
#include "runtime/system/population.h"
#include "runtime/system/problem_counts.h"
#include "runtime/system/programs.h"
#include "runtime/system/ranks.h"

namespace conatus::engine {

struct SystemOptions {
  ClockKind clock = ClockKind::real;
  double speed = 0;  // Of the simulated clock; zero is as fast as it can go.
  Time until = never;
  Time think_time;  // Of each reasoning cycle.
  std::uint64_t seed = 0;
  std::size_t threads = 1;
  bool keep_alive = false;
  bool profile = false;
  bool reports_messages = false;
  bool reports_goals = false;
  Limits limits;
  syntax::Encoding encoding;
  Monitor* monitor = nullptr;  // It must outlive the system.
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
  Time length;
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
  // All four references must outlive the system.
  System(const Library& library, Observer& observer, EnvironmentPort& surroundings,
         syntax::SourceFiles& files, const SystemOptions& options);
  ~System() override;

  // Adds none, and gives null, unless they all load. Otherwise gives the last, if there is one.
  Agent* add_agents(const std::vector<syntax::AgentDeclaration>& declarations,
                    syntax::Diagnostics& diagnostics);
  // Only before there are agents.
  void set_seed(std::uint64_t seed) { options_.seed = seed; }
  // Not during a round.
  void set_limits(const Limits& limits);
  void set_think_time(Time time);
  // With no slice, it runs to the end.
  Ending run(std::optional<Slice> slice = {});
  // Messages that agents send then go to `courier`, which must deliver them itself.
  void set_courier(std::function<void(std::unique_ptr<Message>)> courier) {
    courier_ = std::move(courier);
  }
  // Safe from any thread, and in a signal handler.
  void interrupt() { clock_.interrupt(); }

  // Reports the problems in its output at once, but for the first `earlier` entries.
  void commit_problems(Agent& agent, std::size_t earlier);
  // Says how many problems were not shown, and where. A run with no slice ends with this.
  void summarise_problems();
  // So that they are reported afresh.
  void forget_problems() { problem_counts_.forget_shown(); }

  [[nodiscard]] int exit_status() const { return exit_status_; }
  [[nodiscard]] Statistics statistics() const;
  [[nodiscard]] std::vector<Profile::Row> profile() const;

  // What any action may read.
  [[nodiscard]] const Library& library() const override { return *library_; }
  [[nodiscard]] Time now() const override { return clock_.now(); }
  [[nodiscard]] Member* find_member(const Term& name) const override {
    return population_.find_member(name);
  }
  // Null for one that is away, too.
  [[nodiscard]] Agent* find_agent(const Term& name) const { return population_.find(name); }
  // Oldest first.
  template <typename Visit>
  void for_each_member(const Visit& visit) const {
    if (ranks_ != nullptr) return ranks_->for_each_member(visit);
    for (Resident* each = population_.oldest(); each != nullptr; each = each->newer) visit(*each);
  }
  void check_travel(const Term& term, const Member& receiver) const override {
    ranks_->check_travel(term, receiver);
  }
  [[nodiscard]] std::size_t room_for_problems(const ProblemPlace& place) const override;
  [[nodiscard]] bool is_interrupted() const override;
  [[nodiscard]] bool has_environment() const override { return surroundings_->has_environment(); }
  [[nodiscard]] Clock& clock() { return clock_; }
  [[nodiscard]] const Clock& clock() const { return clock_; }
  [[nodiscard]] const Population& population() const { return population_; }

  // What only serial actions may do.
  // Throws LimitError.
  void require_room_for_agents(std::uint64_t count) const;
  // The name gets a number if it is taken. The first may put the agent on any rank.
  Member& create_member(std::string_view name, const Program& program, const AgentOptions& options,
                        bool stays_here = false);
  Agent& create_agent(std::string_view name, const Program& program, const AgentOptions& options);
  // With a delay, these first raise +jag_shutting_down.
  void kill_agent(Member& agent, Time delay);
  void stop(Time delay, int exit_status);
  void deliver(std::unique_ptr<Message> message);
  void act(Agent& agent, const Term& action) override { surroundings_->act(agent, action); }
  // Lets `work` query or change an agent, which then gets a turn.
  void visit(Agent& agent, absl::FunctionRef<void()> work);
  // Adds or removes a belief from the environment.
  void perceive(Member& agent, const Term& belief, bool is_there);
  // Gives whether that is news.
  bool provide(const Directory::Service& service, const Term& agent);
  void withdraw(const Directory::Service& service, const Term& agent);
  void call_after(Time delay, std::function<void()> work);
  // Gives null if it does not load, having reported why.
  const Program* load(const syntax::LoadRequest& request, const std::string& into_namespace);
  // After a source has been written.
  void forget_files();
  [[nodiscard]] Programs& programs() { return programs_; }
  [[nodiscard]] Directory& directory() { return directory_; }
  [[nodiscard]] std::uint64_t next_number() {
    return leader_ != nullptr ? leader_->next_number() : ++last_number_;
  }

  // For a system that is spread over ranks. The port is set before there are agents.
  void lead(Followers& followers) { ranks_ = followers_ = &followers; }
  void follow(Leader& leader) { ranks_ = leader_ = &leader; }
  // Null on rank 0, and in a system that is not spread.
  [[nodiscard]] Leader* leader() const { return leader_; }
  [[nodiscard]] const SystemOptions& options() const { return options_; }
  // A run that is cut short leaves many waiting, and of those only the stuck are worth naming.
  [[nodiscard]] Blocked blocked(bool only_stuck) const;
  // Says where an agent is that keeps the clock from moving. The run cannot go on afterwards.
  void locate_work(syntax::Diagnostic& diagnostic, Agent& agent);
  void count_problem(const syntax::Diagnostic& shown);
  // On rank 0, for what happens to an agent that is away.
  [[nodiscard]] Moment moment() const { return {now(), round_time_, statistics_.rounds}; }
  void commit_output(const Member& agent, const Output& output);
  void wake(Member& agent);
  // A message is on its way to it. Observers need a `copy`, if they want messages.
  void note_delivery(Member& receiver, const Message* copy);
  // On the other ranks, instead of run(). After a turn, an agent's `turn_work` is set.
  [[nodiscard]] Time round_time() const { return round_time_; }
  void keep_up(const Moment& moment);
  void give_turns(std::span<Member* const> agents);
  void give_serial_turn(Resident& agent);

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

  Ending run_rounds(std::optional<Slice> slice);
  std::optional<Ending> go_on(std::uint64_t work_limit);
  void start_round();
  void run_round(std::span<Member* const> agents);
  void run_spread_round();
  // Gives whether the round is over, as opposed to the work allowed.
  bool run_round_until(std::uint64_t work_limit);
  void run_agent(Resident& agent, Worker& worker) const;
  // A system that is not spread never asks whether an agent is away.
  template <bool IsSpread>
  void commit();
  template <bool IsSpread>
  void commit_agent(Member& agent);
  void commit_output(Member& agent);
  void signal(Member& agent, const Term& literal);
  // Gives whether it was shown.
  bool report(const syntax::Diagnostic& diagnostic);
  void schedule(Member& agent) {
    if (!std::exchange(agent.is_scheduled, true)) awake_.push_back(&agent);
  }
  void note_backlog(Member& agent) {
    if (agent.is_full == (agent.backlog >= options_.limits.backlog)) [[likely]]
      return;
    agent.is_full = !agent.is_full;
    if (followers_ != nullptr) followers_->filled(agent);
  }
  void run_serial_actions();
  void note_shared_change() { has_shared_change_ = true; }
  // Gives whether there were any.
  bool wake_watchers();
  [[nodiscard]] bool is_time_awaited(std::uint64_t work_limit) const;
  void end_endless_instant();
  void end_at_end_of_clock();
  void bury_dead();
  void fire_timers();
  // With nobody awake, moves time on. Gives an ending if that is as far as this call goes.
  std::optional<Ending> pass_time();
  void advance_clock(Time time);
  std::optional<Ending> note_restlessness();
  void report_blocked(bool only_stuck);
  void end_for_want_of_memory();

  const Library* library_;
  Observer* observer_;
  EnvironmentPort* surroundings_;
  SystemOptions options_;
  Clock clock_;
  Programs programs_;  // Before the agents, which use its constants until they are gone.
  Directory directory_;
  std::deque<Thread> threads_;
  Worker visitor_;
  Population population_;
  Executor executor_;
  std::function<void(std::unique_ptr<Message>)> courier_;
  Ranks* ranks_ = nullptr;  // One of the next two.
  Followers* followers_ = nullptr;
  Leader* leader_ = nullptr;

  std::vector<Member*> awake_;
  std::vector<Member*> running_;
  std::vector<Member*> scratch_;
  std::map<std::uint64_t, Member*> pollers_;  // By number. Some may have woken since.
  std::vector<std::unique_ptr<Resident>> dead_;
  std::map<TimerKey, Member*> timers_;
  std::map<std::uint64_t, std::function<void()>> calls_;
  std::multimap<const Member*, TimerKey> death_timers_;
  ProblemCounts problem_counts_;

  Time round_time_;
  Time until_ = never;                    // Where this call of run() stops.
  std::optional<std::size_t> paused_at_;  // In `running_`, if a budget ran out in a round.
  std::uint64_t last_call_ = 0;
  std::uint64_t restless_turns_ = 0;
  std::uint64_t instant_work_ = 0;
  std::uint32_t instant_ = 0;  // Its number.
  std::size_t busy_agents_ = 0;
  std::uint64_t last_number_ = 0;
  Statistics statistics_;
  std::int64_t other_bytes_ = 0;  // What the other threads have allocated.
  int exit_status_ = 0;
  bool is_stopped_ = false;
  bool has_shared_change_ = false;  // Since all the watchers last looked, with nobody else awake.
  bool has_dead_ = false;
  bool has_started_ = false;
  bool may_sleep_ = true;
  bool has_changed_ = true;  // Since the surroundings last rested.
};

// Actions run only inside a system.
[[nodiscard]] inline System& system_of(const Call& call) {
  return static_cast<System&>(agent_of(call).host());
}

// Makes a serial action run on rank 0, where it knows only its caller's name and file.
template <bool (*Run)(Call&)>
bool centrally(Call& call) {
  Leader* leader = system_of(call).leader();
  return leader != nullptr ? leader->run(call) : Run(call);
}

}  // namespace conatus::engine
