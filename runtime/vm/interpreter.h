// Gives agents their turns, and runs their queries. Each thread has one.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine {

class Interpreter final : public Worker {
 public:
  // A round's work. If this is serial, only what could not be done in the round.
  Member::Status run(Agent& agent, Time now);
  // Lets `work` use the agent from outside its turn. This must not be giving any agent a turn.
  void visit(Agent& agent, absl::FunctionRef<void()> work);
  // In a visit, for a run that has to end: the intention that it would go on with. May be null.
  [[nodiscard]] const Intention* find_busy_intention(Agent& agent);

  bool solve(Agent& agent, const Term& formula, Unifier* keeper,
             absl::FunctionRef<bool()> each) override;
  bool solve(Agent& agent, Frame& frame, std::uint32_t pc, Unifier* keeper,
             absl::FunctionRef<bool()> each) override;

 private:
  void take_cycles(Agent& agent, Time now);
};

}  // namespace conatus::engine
