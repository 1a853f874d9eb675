// Joins another language to a system. docs/bindings.md explains it.
//
// All of a binding's code runs on the thread that runs the system, while no other agent does. So an
// agent whose program calls a binding takes its turns alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/agent_policy.h"
#include "conatus/environment.h"
#include "conatus/view.h"

namespace conatus {
struct ArtifactClass;
}

namespace conatus::binding {

// A call whose arguments the other language checks. A variable in a Value is the variable of that
// name in the arguments. Views last until the call has given its last answer.
class CONATUS_API Call {
 public:
  using Action = std::function<bool(Call&)>;

  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] virtual std::string_view agent() const = 0;
  // Zero while an event that has none looks for its plan.
  [[nodiscard]] virtual std::uint64_t intention() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual View argument(std::size_t index) = 0;
  // Whether it is a formula of a body, rather than part of a condition.
  [[nodiscard]] virtual bool is_in_body() const = 0;

  [[nodiscard]] virtual Builder& builder() = 0;
  // The one of that name in the arguments, or else a new one.
  [[nodiscard]] virtual View variable(std::string_view name) = 0;
  // Ends every view so far, so that a long run of answers takes no more memory than one.
  virtual void forget_views() = 0;

  [[nodiscard]] virtual bool unify(View left, View right) = 0;
  // If a condition backtracks to this call, its bindings are undone and `next` runs, once.
  virtual void on_backtrack(Action next) = 0;
  // Makes the intention wait. The completion's result unifies with `awaited`. Unlike a slow action,
  // it does not hold the virtual clock. Throws in a condition.
  [[nodiscard]] virtual Completion suspend(const Value& awaited) = 0;
  // Fails the goal. A failure plan gets the annotations, and the terminal the message. In a
  // condition it throws instead, which gives a warning and counts as false.
  virtual void fail(const std::string& message, const std::vector<Value>& annotations) = 0;

 protected:
  Call() = default;
  ~Call() = default;
};

// An object of the other language. A Value made from a std::shared_ptr<Object> prints as it says.
class CONATUS_API Object {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  // Any thread may call this and the destructor, even after the run.
  [[nodiscard]] virtual std::string to_string() const = 0;
};

// For {register_function("Class")}.
struct Function {
  std::string class_name;
  std::string name;
  std::size_t fewest_arguments = 0;
  std::size_t most_arguments = SIZE_MAX;
  bool takes_variables = false;  // Otherwise it waits until its arguments are bound.
  std::function<double(Call&)> evaluate;
};

// An agent as a project declares it. A class is a literal: its name, with any arguments.
struct AgentDescription {
  std::string name;
  std::string source;
  std::optional<Value> agent_class;
  std::optional<Value> belief_base_class;
  std::vector<Value> architecture_classes;
  std::map<std::string, std::string> options;
};

// What a binding can do. It outlives the binding. Its calls throw Error, as for an agent that does
// not exist.
class CONATUS_API Host {
 public:
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  // These leave alone a name that is taken.
  virtual void declare_action(const std::string& name, std::string help, Call::Action action) = 0;
  virtual void declare_function(Function function) = 0;
  virtual void declare_environment(
      const std::string& name, std::string help,
      std::function<std::unique_ptr<Environment>(std::vector<Value> arguments)> create) = 0;
  virtual void declare_artifact(ArtifactClass declared) = 0;

  // Percepts, timers and posts work with or without an environment.
  [[nodiscard]] virtual World& world() = 0;
  [[nodiscard]] virtual bool has_virtual_clock() const = 0;
  // From any thread: has Binding::take_news() called after the current round.
  virtual void announce() = 0;
  // These come after all that agents have printed so far. The second adds no name and no line end.
  virtual void print(std::string_view name, std::string_view line) = 0;
  virtual void write(std::string_view text) = 0;
  // Before code that may wait for the user, who has to see the question.
  virtual void flush() = 0;
  virtual void warn(const std::string& message) = 0;
  // Reports an error, and stops with status 1.
  virtual void abort(const std::string& message) = 0;
  // As .stopMAS does.
  virtual void stop(double delay, int exit_status) = 0;

  [[nodiscard]] virtual std::vector<std::string> agents() const = 0;
  [[nodiscard]] virtual AgentDescription describe(const std::string& agent) = 0;
  // Gives its name, which has a number added if it was taken. The options `beliefs` and `goals` are
  // read as in a project.
  virtual std::string create_agent(const AgentDescription& agent) = 0;
  // Gives whether there was one.
  virtual bool kill_agent(const std::string& agent, double delay) = 0;
  // Gives it a cycle, even if it has nothing to do.
  virtual void wake(const std::string& agent) = 0;

  // The formula may call actions, such as .add_plan, unless they are serial.
  [[nodiscard]] virtual std::vector<Answer> query(const std::string& agent, const Value& formula,
                                                  std::size_t limit) = 0;
  // With their annotations, and then the rules. `pattern` is a literal or a variable.
  [[nodiscard]] virtual std::vector<Value> beliefs(const std::string& agent,
                                                   const Value& pattern) = 0;
  // These four give whether anything has changed. The last two raise no event, and ask no policy.
  virtual bool add_belief(const std::string& agent, const Value& belief, bool at_front) = 0;
  virtual bool remove_belief(const std::string& agent, const Value& pattern) = 0;
  virtual bool store_belief(const std::string& agent, const Value& belief, bool at_front) = 0;
  virtual bool erase_belief(const std::string& agent, const Value& pattern) = 0;
  // Gives an agent back the percepts that it has removed itself. An empty name is everyone.
  virtual void restore_percepts(const std::string& agent) = 0;

  [[nodiscard]] virtual std::vector<Value> plans(const std::string& agent) = 0;
  [[nodiscard]] virtual std::vector<Event> events(const std::string& agent) = 0;
  // No intention waits for it.
  virtual void add_event(const std::string& agent, std::string_view kind, const Value& literal) = 0;
  [[nodiscard]] virtual std::vector<std::uint64_t> intentions(const std::string& agent) = 0;
  // Ids count from one, for each agent. This is the highest so far.
  [[nodiscard]] virtual std::uint64_t last_intention(const std::string& agent) = 0;
  // The innermost first. Empty if the intention has ended.
  [[nodiscard]] virtual std::vector<PlanInstance> plans_of_intention(const std::string& agent,
                                                                     std::uint64_t intention) = 0;

  // Gives whether there is such a receiver.
  virtual bool deliver(const Message& message) = 0;
  // Hands an action to the environment. It fails if there is none.
  virtual void act(const std::string& agent, const Value& action, Completion done) = 0;

 protected:
  Host() = default;
  ~Host() = default;
};

// What a name in a project or a source stands for.
enum class Role : std::uint8_t {
  action,
  function,
  environment,
  agent,
  architecture,
  belief_base,
  directive,
  control,
  artifact,
};

// In a binding's own sources. With no file, it is shown where the name was used.
struct Problem {
  bool is_error = true;
  std::filesystem::path file;
  std::uint32_t line = 0;    // From 1.
  std::uint32_t column = 0;  // From 1, in characters.
  std::string message;
  std::string help;
};

struct Resolution {
  bool is_found = false;
  std::vector<Problem> problems;
};

class CONATUS_API Binding {
 public:
  Binding() = default;
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  virtual ~Binding() = default;

  // A sweep forks after loading, so these three must leave no thread behind.
  // Asked of each name that the system does not know. It may declare it now.
  [[nodiscard]] virtual Resolution resolve(Role role, const std::string& name) = 0;
  // Gives the AgentSpeak that takes the place of a directive and of what it encloses.
  [[nodiscard]] virtual std::string expand(const std::string& class_name,
                                           std::string_view /*directive*/,
                                           std::string_view /*content*/) {
    throw Error(class_name + " is no directive");
  }
  // The files that a run's result depends on.
  [[nodiscard]] virtual std::vector<std::filesystem::path> inputs() const { return {}; }

  // Asked for each new agent. Null if it needs none of this binding's.
  [[nodiscard]] virtual std::unique_ptr<AgentPolicy> make_policy(
      const AgentDescription& /*agent*/) {
    return nullptr;
  }
  virtual void left(const std::string& /*agent*/) {}
  // Between rounds. Percepts and completions that it hands over reach agents together.
  virtual void take_news() {}
  // Every agent is asleep, and time is about to move on. Gives whether the binding may yet announce
  // something, so that the run must not end.
  [[nodiscard]] virtual bool rest() { return false; }
  // The run has ended. The agents and the environment are still there.
  virtual void close() {}
};

// What a binding in a module is told.
struct Project {
  std::filesystem::path folder;
  std::vector<std::filesystem::path> files;  // Those of its language under the folder, in order.
  std::vector<std::string> class_path;       // As the project file has it.
  std::string encoding;                      // Of files that are not UTF-8. May be empty.
  std::filesystem::path module;              // The binding's own file.
  bool may_open_windows = true;
};

// A module exports one of these as conatus_open_binding. It throws Error if the language is not
// installed, with a message that says what to install.
using Open = void(Host& host, const Project& project, std::unique_ptr<Binding>& binding);

}  // namespace conatus::binding
