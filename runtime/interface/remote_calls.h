// On a rank other than 0, the way to the environment and to the actions that run there.
#pragma once

#include <memory>

#include "runtime/agent/agent.h"
#include "runtime/interface/metrics.h"

namespace conatus::engine {

class RemoteCalls {
 public:
  // The half of a user's action that stays with its agent.
  struct Origin {
    const Declaration* declaration;
    detail::Invocation* invocation;
    Call* const* current;                     // Each answer of a search has its own.
    std::unique_ptr<PendingAction>* pending;  // Set if the action takes a Completion.

    [[nodiscard]] const Call& call() const { return **current; }
  };

  RemoteCalls() = default;
  RemoteCalls(const RemoteCalls&) = delete;
  RemoteCalls& operator=(const RemoteCalls&) = delete;
  virtual ~RemoteCalls() = default;

  // Whether the call has to run on rank 0, by one of the next three. Any thread may use all four.
  [[nodiscard]] virtual bool takes(const Declaration& declaration, const Call& call) const = 0;
  virtual bool action(const Origin& origin) = 0;
  virtual detail::NextAnswer answers(const Origin& origin) = 0;
  // This also serves an action that lists its answers.
  virtual Value function(const Origin& origin) = 0;

  // Starts an action of the environment's for the agent's running intention.
  virtual std::unique_ptr<PendingAction> act(Agent& agent, const Term& action) = 0;
  // As EnvironmentHost::percepts_of().
  virtual std::vector<Value> subscribe(const Member& agent, std::size_t offer) = 0;
};

}  // namespace conatus::engine
