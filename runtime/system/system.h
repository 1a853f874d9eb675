// A multi-agent system. It puts the parts together, and is the Host of its agents.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/system/scheduler.h"

namespace conatus::engine {

struct Statistics {
  std::uint64_t agents = 0;
  std::uint64_t rounds = 0;
  std::uint64_t cycles = 0;
  std::uint64_t query_steps = 0;
  std::uint64_t messages = 0;
  std::uint64_t unhandled_failures = 0;
  std::uint64_t unexplained_failures = 0;  // Repeats, which were not reported.
  std::int64_t peak_bytes = 0;             // That the run has added, between rounds.
};

class System final : public Host {
 public:
  // While it lasts, this thread works under the system's limits, and its memory counts for it.
  class Scope {
   public:
    explicit Scope(const System& system)
        : limits_(system.options_.limits), memory_(*system.memory_) {}

   private:
    meter::Scope limits_;
    pool::Scope memory_;
    Garbage::Scope freeing_;
  };

  // All four references must outlive the system.
  System(const Library& library, Observer& observer, EnvironmentPort& environment,
         syntax::SourceFiles& files, const SystemOptions& options);
  ~System() override;

  // Only before there are agents. On rank 0 there is no leader.
  void spread(Replication& replication, Leader* leader);
  void set_seed(std::uint64_t seed) { options_.seed = seed; }
  void set_until(Time time) { options_.until = time; }
  // Not during a round.
  void set_limits(const Limits& limits);
  void set_think_time(Time time);
  // The same. It may be null, and must last until it is replaced.
  void set_monitor(Monitor* monitor);
  // From now on, the observer hears of each message.
  void report_messages() { options_.reports_messages = true; }
  // Adds none, and gives null, unless they all load. Otherwise gives the last, if there is one.
  Agent* add_agents(const std::vector<syntax::AgentDeclaration>& declarations,
                    syntax::Diagnostics& diagnostics);
  // With no slice, it runs to the end, and reports what is left undone.
  Ending run(std::optional<Slice> slice = {});
  [[nodiscard]] bool is_running() const { return is_running_; }
  // Safe from any thread, and in a signal handler.
  void interrupt() { clock_.interrupt(); }
  // While a debugger replays a part of the run, the files that it wrote are not written again.
  void set_replaying(bool is_replaying) { is_replaying_ = is_replaying; }
  [[nodiscard]] bool is_replaying() const { return is_replaying_; }
  [[nodiscard]] int exit_status() const { return scheduler_.exit_status(); }
  [[nodiscard]] Statistics statistics() const;

  // What any action may read.
  [[nodiscard]] const Library& library() const override { return *library_; }
  [[nodiscard]] Time now() const override { return clock_.now(); }
  [[nodiscard]] Member* find_member(const Term& name) const override {
    return population_.find(name);
  }
  // Null for a remote one, too.
  [[nodiscard]] Agent* find_agent(const Term& name) const { return as_local(find_member(name)); }
  void check_travel(const Term& term, const Member& receiver) const override {
    ports_.replication->check_travel(term, receiver);
  }
  [[nodiscard]] std::size_t room_for_problems(const ProblemPlace& place) const override {
    return reports_.room_at(place);
  }
  [[nodiscard]] bool is_interrupted() const override;
  [[nodiscard]] bool has_environment() const override {
    return ports_.environment->has_environment();
  }
  [[nodiscard]] std::vector<Term> fetch_percepts(const Member& agent, std::size_t offer,
                                                 bool subscribes) override {
    return ports_.environment->fetch_percepts(agent, offer, subscribes);
  }
  [[nodiscard]] const SystemOptions& options() const { return options_; }
  [[nodiscard]] const Clock& clock() const { return clock_; }
  [[nodiscard]] const Population& population() const { return population_; }
  [[nodiscard]] const Workers& workers() const { return workers_; }

  // What only serial actions may do.
  // The name gets a number if it is taken. The first may put the agent on any rank.
  Member& create_member(std::string_view name, const Program& program, const AgentOptions& options,
                        bool stays_here = false);
  Agent& create_agent(std::string_view name, const Program& program, const AgentOptions& options);
  void act(Agent& agent, const Term& action) override { ports_.environment->act(agent, action); }
  // Gives null if it does not load, having reported why.
  const Program* load(const syntax::LoadRequest& request, const std::string& into_namespace);
  void note_source_written();
  [[nodiscard]] std::uint64_t next_number() {
    return leader_ != nullptr ? leader_->next_number() : ++last_number_;
  }
  // Null on rank 0, and in a system that is not spread.
  [[nodiscard]] Leader* leader() const { return leader_; }
  [[nodiscard]] pool::Account& memory() { return *memory_; }
  [[nodiscard]] Clock& clock() { return clock_; }
  [[nodiscard]] Programs& programs() { return programs_; }
  [[nodiscard]] Directory& directory() { return directory_; }
  [[nodiscard]] Reports& reports() { return reports_; }
  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }

 private:
  template <typename>
  friend struct Layout;

  std::shared_ptr<pool::Account> memory_ = std::make_shared<pool::Account>();
  // While the members below are made, and again while they are destroyed.
  std::optional<pool::Scope> counting_{std::in_place, *memory_};
  const Library* library_;
  SystemOptions options_;
  Replication no_replication_;
  Ports ports_;
  Leader* leader_ = nullptr;
  Clock clock_;
  Programs programs_;  // Before the agents, which use its constants until they are gone.
  Directory directory_;
  Workers workers_;
  Population population_;
  Reports reports_;
  Scheduler scheduler_;
  std::uint64_t last_number_ = 0;
  std::uint64_t last_load_at_ = 0;  // Among the scheduler's outside events.
  bool is_replaying_ = false;
  bool is_running_ = false;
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
