// The world around the agents.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <typeinfo>
#include <vector>

#include "conatus/archive.h"
#include "conatus/context.h"
#include "conatus/value.h"

namespace conatus {

class SemanticLayer;

// What an environment can do. It outlives the environment. Except for post(), use it only on the
// thread that runs the system, as all of an environment's calls are.
class CONATUS_API World {
 public:
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  // A percept is a belief with source(percept). These are for every agent, present and future.
  virtual void add_percept(const Value& percept) = 0;
  // Removes every one that unifies.
  virtual void remove_percept(const Value& pattern) = 0;
  // These are for one agent, which need not have joined yet.
  void add_percept(const std::string& agent, const Value& percept) {
    add_percept(std::span(&agent, 1), percept);
  }
  void remove_percept(const std::string& agent, const Value& pattern) {
    remove_percept(std::span(&agent, 1), pattern);
  }
  // These are for several agents, and faster than a call for each.
  virtual void add_percept(std::span<const std::string> agents, const Value& percept) = 0;
  virtual void remove_percept(std::span<const std::string> agents, const Value& pattern) = 0;
  // The same from AgentSpeak.
  void add_percept(const SourceText auto& percept) { add_percept(Value::code(percept)); }
  void remove_percept(const SourceText auto& pattern) { remove_percept(Value::code(pattern)); }
  void add_percept(const std::string& agent, const SourceText auto& percept) {
    add_percept(agent, Value::code(percept));
  }
  void remove_percept(const std::string& agent, const SourceText auto& pattern) {
    remove_percept(agent, Value::code(pattern));
  }
  // An agent subscribes to the percepts with this name and arity when it first looks at them or has
  // a plan for them. Call it only while the environment is being made, and at most 32 times.
  virtual void offer_percepts(const Value& pattern) = 0;

  // Milliseconds since the start, on the run's clock.
  [[nodiscard]] virtual double now() const = 0;
  // Calls Environment::woken() with `token`, between rounds, once that time has passed.
  virtual void wake_after(double milliseconds, Value token) = 0;
  // The same, if and when that action is cancelled.
  virtual void wake_on_cancel(const Completion& done, Value token) = 0;
  // A timer that holds a function in place of a token.
  virtual void after(double milliseconds, std::function<void()> work) = 0;
  // From any thread: runs `work` on the system's, after the current round.
  virtual void post(std::function<void()> work) = 0;
  // While this is set, the run waits for posts rather than ending when nothing else can happen.
  virtual void keep_alive(bool is_alive) = 0;

  // In [0, 1), from the environment's own stream.
  [[nodiscard]] virtual double random() = 0;
  [[nodiscard]] virtual Value parameter(const std::string& name) const = 0;
  [[nodiscard]] virtual const std::map<std::string, Value>& parameters() const = 0;
  // The project's file has an agent of that name. It may not have joined yet.
  [[nodiscard]] virtual bool declares_agent(const std::string& name) const = 0;
  virtual void metric(const std::string& name, double value) = 0;
  virtual void trace(const Value& event) = 0;
  [[nodiscard]] virtual bool is_traced() const = 0;
  virtual void print(std::string_view line) = 0;
  // The project's, for files that it names.
  [[nodiscard]] virtual std::filesystem::path folder() const = 0;
  // Finds a file as an include would, and gives it as UTF-8 with "\n" line ends. Throws Error.
  [[nodiscard]] virtual std::string read_file(const std::string& name) = 0;

  virtual void stop(int exit_status = 0) = 0;
  // Reports an error, and stops with status 1.
  virtual void abort(const std::string& message) = 0;
  // The user has asked the run to end, so a long wait should give up.
  [[nodiscard]] virtual bool is_interrupted() const = 0;

 protected:
  World() = default;
  ~World() = default;
};

// No agent runs during these calls. An exception from act() fails that action; one from any other
// ends the run with an error.
class CONATUS_API Environment {
 public:
  Environment() = default;
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  virtual ~Environment() = default;

  // The intention waits until `done` is used: at once, from a timer, or from settled().
  virtual void act(const std::string& agent, const Value& action, Completion done) = 0;
  // For World::wake_after() and wake_on_cancel(). Timers that are due together come in the order in
  // which they were set.
  virtual void woken(const Value& /*token*/) {}
  virtual void joined(const std::string& /*agent*/) {}
  virtual void left(const std::string& /*agent*/) {}
  // Every agent is waiting, and time is about to move on. This is where claims made in one instant
  // are decided together. If it wakes agents, it is called again when they have settled.
  virtual void settled() {}
  // The run has ended, or a host's step has. This is where to report metrics that depend on time.
  virtual void stopped() {}
  // The run is over for good, and the actions that are still under way are about to be cancelled.
  virtual void closing() {}
  // Saves or restores all that changes during a run, with the Completions that it holds. Restoring
  // comes just after the constructor, and joined() is not called again. Percepts and timers with
  // tokens are the system's to save.
  virtual void archive(Archive& /*state*/) { throw Error("it does not define archive()"); }

  // These two are for World::offer_percepts(), and may be called during a round, one at a time. The
  // first gives the agent's percepts of that kind, oldest first. After the second, add and remove
  // them for that agent. Neither may change anything that an action reads, or use the World.
  [[nodiscard]] virtual std::vector<Value> percepts(const std::string& /*agent*/,
                                                    const Value& /*offered*/) const {
    return {};
  }
  virtual void subscribed(const std::string& /*agent*/, const Value& /*offered*/) {}

  // What the actions named world.* ask. Null unless this is one, or holds one.
  [[nodiscard]] virtual const SemanticLayer* semantic_layer() const { return nullptr; }
};

}  // namespace conatus
