// What a system's parts know of the world outside it.
//
// A system may be spread over several processes, called ranks. Rank 0 runs the one scheduler. The
// others give their agents the turns that it asks for, and keep a replica of all that actions read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/syntax/project.h"
#include "runtime/system/environment_port.h"
#include "runtime/system/observer.h"

namespace conatus::engine {

// Places agents on ranks, and hears of each change that the other ranks have to repeat. As it
// stands, it serves a system in one process.
class Replication {
 public:
  Replication() = default;
  Replication(const Replication&) = delete;
  Replication& operator=(const Replication&) = delete;
  virtual ~Replication() = default;

  // These agents are the next to be placed.
  virtual void expect(const std::vector<syntax::AgentDeclaration>& /*declarations*/) {}
  // The rank of the next agent, unless it is this one.
  [[nodiscard]] virtual std::optional<int> place(bool /*stays_here*/) { return std::nullopt; }
  // From any thread. Throws ActionError if the term cannot go to that remote agent.
  virtual void check_travel(const Term& /*term*/, const Member& /*receiver*/) const {}

  virtual void joined(Member& /*member*/, std::string_view /*wanted_name*/,
                      const Program& /*program*/) {}
  virtual void left(Member& /*member*/) {}
  // It has left, and is about to be freed.
  virtual void forget(const Member& /*member*/) {}
  // Its `is_full` has changed.
  virtual void filled(const Member& /*member*/) {}
  virtual void loaded(const syntax::LoadRequest& /*request*/, const std::string& /*space*/) {}
  virtual void wrote_source() {}
  virtual void counted_problem(const syntax::Diagnostic& /*shown*/) {}
  virtual void listed(const std::string& /*service*/, const Term& /*agent*/, bool /*provides*/) {}
};

// Rank 0, to the others. Only serial actions call it.
class Leader {
 public:
  Leader() = default;
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;
  virtual ~Leader() = default;

  // For an action that needs nothing of its caller but the name and the file.
  virtual bool run(Call& call) = 0;
  virtual Agent& create_agent(std::string_view name, const Program& program) = 0;
  virtual const Program* load(const syntax::LoadRequest& request,
                              const std::string& into_namespace) = 0;
  virtual void save_source(std::string_view file, std::string_view text) = 0;
  virtual std::uint64_t next_number() = 0;
};

struct Ports {
  Observer* observer;
  EnvironmentPort* environment;
  Replication* replication;
};

}  // namespace conatus::engine
