// The ports of a system whose agents are spread over several processes, called ranks.
//
// Rank 0 runs the one scheduler, with a stand-in for each agent that is away. The others follow:
// they give their agents the turns that it asks for, and repeat its births and deaths.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/syntax/project.h"
#include "runtime/system/directory.h"

namespace conatus::engine {

// How far rank 0 has got.
struct Moment {
  Time now;
  Time round_time;
  std::uint64_t round = 0;
};

// The intentions that a run leaves behind.
struct Blocked {
  std::size_t count = 0;
  std::vector<std::pair<std::uint64_t, syntax::Diagnostic>> first;  // With their agents' numbers.
};

// What every rank knows of the others.
class Ranks {
 public:
  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  // These agents are the next to be placed.
  virtual void expect(const std::vector<syntax::AgentDeclaration>& declarations) = 0;
  // A stand-in for a new agent, or null if it is to live here.
  [[nodiscard]] virtual Member* place(const Term& name, bool stays_here) = 0;
  virtual void joined(Member& member, std::string_view wanted_name, const Program& program) = 0;
  virtual void left(Member& member) = 0;
  // Nothing refers to those who have left any more.
  virtual void bury() = 0;
  // Oldest first. These two may be called in a round, from any thread.
  virtual void for_each_member(absl::FunctionRef<void(Member&)> visit) const = 0;
  virtual void check_travel(const Term& term, const Member& receiver) const = 0;
};

// The other ranks, to rank 0. They get what it tells them in order, before their next turns.
class Followers : public Ranks {
 public:
  virtual void start_round(std::span<Member* const> running) = 0;
  // These two give each stand-in its status, and its work. They throw Interrupted.
  virtual void finish_round() = 0;
  virtual void run_serially(Member& member) = 0;
  [[nodiscard]] virtual bool has_output(const Member& member) const = 0;
  virtual void commit_output(Member& member) = 0;
  // Gives the agent's next timer.
  virtual Time commit_mail(Member& member) = 0;

  virtual void send(const Message& message) = 0;
  virtual void signal(Member& member, const Term& literal) = 0;
  virtual void perceive(Member& member, const Term& belief, bool is_there) = 0;
  virtual void add_blocked(Blocked& blocked, bool only_stuck) = 0;
  virtual void locate_work(syntax::Diagnostic& diagnostic, Member& member) = 0;

  // Changes to what actions read in a round.
  virtual void loaded(const syntax::LoadRequest& request, const std::string& into_namespace) = 0;
  virtual void forgot_files() = 0;
  // Its `is_full` has changed.
  virtual void filled(const Member& member) = 0;
  virtual void counted_problem(const syntax::Diagnostic& shown) = 0;
  virtual void listed(const Directory::Service& service, const Term& agent, bool provides) = 0;
};

// Rank 0, to the others. Only serial actions call it.
class Leader : public Ranks {
 public:
  // For an action that needs nothing of its caller but the name and the file.
  virtual bool run(Call& call) = 0;
  virtual Agent& create_agent(std::string_view name, const Program& program) = 0;
  virtual const Program* load(const syntax::LoadRequest& request,
                              const std::string& into_namespace) = 0;
  virtual void save_source(std::string_view file, std::string_view text) = 0;
  virtual std::uint64_t next_number() = 0;
};

}  // namespace conatus::engine
