// On a rank other than 0, the way to the environment and to the actions that run there.
#pragma once

#include <memory>
#include <string>

#include "runtime/agent/agent.h"
#include "runtime/interface/metrics.h"
#include "runtime/interface/natives.h"

namespace conatus::engine {

class RemoteCalls {
 public:
  // The half of a user's action that stays with its agent.
  struct Origin {
    const Declaration* bound;
    detail::Invocation* invocation;
    const Call* call;
    std::unique_ptr<Errand>* errand;  // Set if the action takes a Completion.
  };

  RemoteCalls() = default;
  RemoteCalls(const RemoteCalls&) = delete;
  RemoteCalls& operator=(const RemoteCalls&) = delete;
  virtual ~RemoteCalls() = default;

  // Whether the call has to run on rank 0, by one of the next three. Any thread may use all four.
  [[nodiscard]] virtual bool takes(const Declaration& bound, const Call& call) const = 0;
  virtual bool action(const Origin& origin) = 0;
  virtual detail::NextAnswer answers(const Origin& origin) = 0;
  virtual Value function(const Origin& origin) = 0;

  // Starts an action of the environment's for the agent's running intention.
  virtual std::unique_ptr<Errand> act(Agent& agent, const Term& action) = 0;
  // While an agent's output is being committed.
  virtual void measured(const Measurement& measurement) = 0;
  virtual void traced(const Value& event) = 0;
};

}  // namespace conatus::engine
