// Steps of the reasoning cycle that a binding has taken over. runtime/interface completes it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "conatus/agent_policy.h"
#include "runtime/agent/frame.h"
#include "runtime/agent/host.h"
#include "runtime/logic/belief_base.h"

namespace conatus::engine {

struct Intention;

// Only what `hooks` names may be called, but for the first two.
class Policy {
 public:
  explicit Policy(const binding::Hooks& its_hooks) : hooks(its_hooks) {}
  Policy(const Policy&) = delete;
  Policy& operator=(const Policy&) = delete;
  virtual ~Policy() = default;

  // Ends the last cycle, and leaves in the mailbox only what this one is to open.
  virtual void begin_cycle() = 0;
  virtual void end_cycle() = 0;
  // These two put the chosen one first in its queue, and give whether there is one.
  virtual bool select_event() = 0;
  virtual bool select_intention() = 0;
  virtual std::optional<std::size_t> select_option(std::span<const FrameReference> options,
                                                   const Intention* intention) = 0;
  virtual void act(const Value& action, const Completion& done) = 0;
  // `receiver` is a name, or no value for a broadcast.
  virtual void send(const Term& receiver, const Message& message) = 0;
  // These two give whether the belief base has changed. The first may change the annotations.
  virtual bool add_belief(Fact& fact, bool at_front) = 0;
  virtual bool remove_belief(const Fact& fact) = 0;
  // It is told once the cycle is over, since it may change the agent.
  virtual void note_goal_state(TriggerKind kind, const Term& goal, KnownName state,
                               const Term& reason) = 0;

  const binding::Hooks hooks;
};

}  // namespace conatus::engine
