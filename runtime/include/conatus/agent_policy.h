// Replaces steps of one agent's reasoning cycle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/context.h"
#include "conatus/value.h"

namespace conatus::binding {

struct Message {
  std::string sender;
  std::string receiver;  // Empty for a broadcast.
  std::string performative;
  Value content;
  std::uint64_t id = 0;  // Odd if the sender is waiting for the answer.
  std::uint64_t in_reply_to = 0;
};

struct Event {
  std::string kind;  // As a trigger starts: + - +! -! +? -? ^! or ^?
  Value literal;
  std::uint64_t intention = 0;  // The one that waits for it, or zero.
};

// A plan that applies to an event, or is running for it.
struct PlanInstance {
  Event event;
  Value plan;      // As code.
  Value bindings;  // [map(Variable, Value), ...]
};

// These are places in a queue. What is neither chosen nor dropped stays there.
struct Selection {
  std::optional<std::size_t> chosen = 0;
  std::vector<std::size_t> dropped;
};

// The steps that a policy replaces. The others cost nothing.
struct Hooks {
  bool cycle = false;
  bool select_message = false;
  bool select_event = false;
  bool select_option = false;
  bool select_intention = false;
  bool act = false;
  bool send = false;
  bool beliefs = false;
  bool goal_states = false;
};

// An agent with a policy takes its turns alone, on the thread that runs the system, and every cycle
// the long way. An exception from act() or send() fails that goal; any other ends the run.
class CONATUS_API AgentPolicy {
 public:
  AgentPolicy() = default;
  AgentPolicy(const AgentPolicy&) = delete;
  AgentPolicy& operator=(const AgentPolicy&) = delete;
  virtual ~AgentPolicy() = default;

  // Asked once, before start().
  [[nodiscard]] virtual Hooks hooks() const = 0;
  // The agent exists. The events of its program's beliefs and goals come after any that this adds.
  virtual void start() {}

  // An agent with nothing to do has no cycles. Host::wake() gives it one.
  virtual void begin_cycle() {}
  virtual void end_cycle() {}
  // Takes over the mail that has arrived, and gives the message to open in this cycle.
  virtual std::optional<Message> select_message(std::span<const Message> /*arrived*/) { return {}; }
  // These three are given at least one. An atomic intention is not put to them.
  virtual Selection select_event(std::span<const Event> /*events*/) { return {}; }
  virtual Selection select_option(std::span<const PlanInstance> /*options*/) { return {}; }
  virtual Selection select_intention(std::span<const std::uint64_t> /*runnable*/) { return {}; }

  // Instead of the environment. Host::act() passes the action on.
  virtual void act(const Value& /*action*/, std::uint64_t /*intention*/,
                   const Completion& /*done*/) {}
  // Instead of sending. Host::deliver() passes the message on.
  virtual void send(const Message& /*message*/) {}
  // Instead of changing the belief base, which Host::store_belief() and Host::erase_belief() do.
  // The first gives the annotations of the belief's event, or nothing if there is to be no event.
  // The second gives whether there is one. The intention is the running one, or zero.
  virtual std::optional<std::vector<Value>> add_belief(const Value& /*belief*/, bool /*at_front*/,
                                                       std::uint64_t /*intention*/) {
    return std::nullopt;
  }
  virtual bool remove_belief(const Value& /*belief*/, std::uint64_t /*intention*/) { return false; }

  // At the end of the cycle in which a goal has reached one of the states that meta events name.
  virtual void goal_changed(const Event& /*goal*/, std::string_view /*state*/,
                            const Value& /*reason*/) {}
};

}  // namespace conatus::binding
