// What actions and environments can ask of the run, and how they finish later.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <vector>

#include "conatus/value.h"

namespace conatus {

class Environment;

// One answer to a query: the value of each named variable.
using Answer = std::map<std::string, Value>;

// How the values that are reported for one metric, by any agents, make one result.
enum class Aggregate : std::uint8_t { sum, mean, min, max, count, last };
inline constexpr std::array<std::string_view, 6> aggregate_names = {"sum", "mean",  "min",
                                                                    "max", "count", "last"};

class CONATUS_API Context {
 public:
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // The calling agent's name.
  [[nodiscard]] virtual std::string agent() const = 0;
  // From 1, in order of creation. No other agent of the run ever has it.
  [[nodiscard]] virtual std::uint64_t agent_number() const = 0;
  // Milliseconds since the start, on the run's clock.
  [[nodiscard]] virtual double now() const = 0;
  // In [0, 1), from the agent's own stream.
  [[nodiscard]] virtual double random() = 0;
  virtual void print(std::string_view line) = 0;
  // Shown as the runtime's own warnings are.
  virtual void warn(const std::string& message) = 0;

  // A long action calls this as it works, with a step for about every 20 ns. It throws if the goal
  // passes a limit or the run is interrupted; let that exception through.
  virtual void count_steps(std::size_t steps) const = 0;

  // At most `limit` answers, from the agent's beliefs and rules.
  [[nodiscard]] virtual std::vector<Answer> query(const Value& formula,
                                                  std::size_t limit = SIZE_MAX) = 0;
  virtual void add_belief(const Value& belief) = 0;
  virtual void remove_belief(const Value& pattern) = 0;
  // Those that are intended or waiting for a plan.
  [[nodiscard]] virtual std::vector<Value> goals() = 0;
  virtual void add_goal(const Value& goal) = 0;
  // The same from AgentSpeak.
  [[nodiscard]] std::vector<Answer> query(const SourceText auto& formula,
                                          std::size_t limit = SIZE_MAX) {
    return query(Value::code(formula), limit);
  }
  void add_belief(const SourceText auto& belief) { add_belief(Value::code(belief)); }
  void remove_belief(const SourceText auto& pattern) { remove_belief(Value::code(pattern)); }
  void add_goal(const SourceText auto& goal) { add_goal(Value::code(goal)); }

  [[nodiscard]] virtual bool has_parameter(const std::string& name) const = 0;
  // Throws Error if the run has no such parameter.
  [[nodiscard]] virtual Value parameter(const std::string& name) const = 0;
  // The last value counts. If a second agent sets the metric too, the run ends with an error.
  virtual void metric(const std::string& name, double value) = 0;
  // Every value counts, whichever agent reports it.
  void metric(const std::string& name, double value, Aggregate aggregate) {
    add_to_metric(name, value, aggregate);
  }
  // The values that are reported in one instant make one point of the series.
  virtual void series(const std::string& name, double value,
                      std::optional<Aggregate> aggregate) = 0;
  // Adds a row such as census(age(34), town("Leeds")) to its table. Throws Error for another form.
  virtual void record(const Value& row) = 0;
  virtual void trace(const Value& event) = 0;
  // Whether anybody receives trace events, so that one is worth building.
  [[nodiscard]] virtual bool is_traced() const = 0;

  // The project's folder, for files to write.
  [[nodiscard]] virtual std::filesystem::path folder() const = 0;
  // Finds a file as an include would, and gives it as UTF-8 with "\n" line ends. Throws Error.
  [[nodiscard]] virtual std::string read_file(const std::string& name) = 0;
  // Replaces a file in the project's folder whole. A sweep then knows that it is the run's own
  // work, and does not compare it between runs. Only for serial actions. Throws Error.
  virtual void write_file(const std::string& name, std::string_view text) const = 0;
  // Null if the system has none. An action that looks at it is not `local`.
  [[nodiscard]] virtual const Environment* environment() const = 0;

  // The agent's own object of this type, made at first use and destroyed with the agent.
  template <typename State>
  [[nodiscard]] State& state() {
    return *static_cast<State*>(find_state(false, detail::type_of<State>(), make<State>));
  }
  // The same for the whole system. Only serial actions may change it.
  template <typename State>
  [[nodiscard]] State& system_state() {
    return *static_cast<State*>(find_state(true, detail::type_of<State>(), make<State>));
  }

 protected:
  Context() = default;
  ~Context() = default;

 private:
  template <typename State>
  static std::shared_ptr<void> make() {
    return std::make_shared<State>();
  }
  virtual void* find_state(bool is_shared, const std::type_info& type,
                           std::shared_ptr<void> (*create)()) = 0;
  virtual void add_to_metric(const std::string& name, double value, Aggregate aggregate) = 0;
};

// Ends an action for which an intention is waiting. Copies are the same completion, any thread may
// use one, and only the first ending counts. If the last copy goes unused, the action fails.
class CONATUS_API Completion {
 public:
  // One that ends nothing, and counts as cancelled.
  Completion() = default;

  void succeed() const;
  // `result` unifies with a slow action's last argument, or with the whole of an environment's.
  void succeed(const Value& result) const;
  void fail(const Value& reason) const;
  // A failure plan gets these annotations, such as error(timeout), in place of the usual ones.
  void fail(const Value& reason, std::vector<Value> annotations) const;

  // Its intention was dropped or failed, its agent died, or the run ended.
  [[nodiscard]] bool is_cancelled() const;
  // `cancel` is called once when that happens, between rounds, on the thread that runs the system.
  void on_cancel(std::function<void()> cancel) const;

 private:
  friend class Completions;
  struct Handle;

  explicit Completion(std::shared_ptr<Handle> handle) : handle_(std::move(handle)) {}

  std::shared_ptr<Handle> handle_;
};

}  // namespace conatus
