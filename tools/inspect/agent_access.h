// Asks and tells agents on a person's behalf, between rounds or while a monitor holds the run.
#pragma once

#include <string>
#include <vector>

#include "embed/session.h"
#include "runtime/vm/interpreter.h"
#include "tools/inspect/mind.h"

namespace conatus::engine::inspect {

// Whatever it refuses, it throws as an Error.
class AgentAccess {
 public:
  explicit AgentAccess(Session& session);

  [[nodiscard]] Agent& agent(const std::string& name) const;
  // `each` gives whether it wants another answer. If the query has no variable to show, they are
  // all alike. A query with no effects leaves the run as it was.
  // Given `warnings`, the query's own go there, and are no problems of the run.
  void query(Agent& agent, const std::string& formula,
             absl::FunctionRef<bool(const NamedValues&, bool has_variables)> each,
             std::vector<std::string>* warnings = nullptr);
  // The same for `work` that solves a formula of its own.
  void consult(Agent& agent, absl::FunctionRef<void()> work, std::vector<std::string>* warnings);
  [[nodiscard]] bool is_visiting(const Agent& agent) const { return &agent.worker() == &worker_; }
  // How many queries have had an effect, if only on the agent's random numbers.
  [[nodiscard]] std::uint64_t effects() const { return effects_; }
  // For work that changes the agent, which then gets a turn.
  void change(Agent& agent, absl::FunctionRef<void()> work);
  // For queries that must leave no mark. What the agent reports meanwhile is dropped.
  void look(Agent& agent, absl::FunctionRef<void()> work);

 private:
  void visit(Agent& agent, absl::FunctionRef<void()> work);

  Session* session_;
  goal_states::Recorder goal_recorder_;
  Interpreter worker_;
  std::uint64_t effects_ = 0;
};

}  // namespace conatus::engine::inspect
