// A multi-agent system inside a host's own loop.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "conatus/context.h"
#include "conatus/frames.h"
#include "conatus/library.h"
#include "conatus/value.h"

namespace conatus {

namespace binding {
class Binding;
class Host;
}  // namespace binding
namespace engine {
struct SystemParts;
}

// `simulated` is the command's --clock virtual. `game` moves by exactly what step() is given.
enum class Clock : std::uint8_t { real, simulated, game };

// Why step() or run() returned.
enum class Progress : std::uint8_t {
  on_time,        // The time has passed, and there is more to do later.
  idle,           // Nothing will happen until the host does something.
  out_of_budget,  // The next call goes on from here.
  waiting,        // For a slow action. The simulated clock stands still meanwhile.
  stopped,        // By .stopMAS, the environment, or interrupt().
  paused,         // By pause(). The next call goes on from here.
};

// All agents' memory comes from `resource`, which any thread may call until the process ends.
// Throws Error if this library has been used already.
CONATUS_API void set_allocator(std::pmr::memory_resource& resource);

// It never exits or handles signals. Use it from one thread at a time; callbacks, serial
// actions and the environment run on that thread, and may call anything but step() and run().
class CONATUS_API System {
 public:
  // The tag is CONATUS_PLUGIN_VERSION, so that a host built for another layout does not link.
  CONATUS_ABI_TAG("v4")
  explicit System(Clock clock = Clock::simulated, std::uint64_t seed = 0, std::size_t threads = 1);
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  ~System();

  // Declare actions before loading the agents that use them.
  [[nodiscard]] Library& library();
  // Joins another language to the system, also before loading; see <conatus/binding.h>.
  void add_binding(const std::function<std::unique_ptr<binding::Binding>(binding::Host&)>& make);
  // Overrides the project's default. A name that the project does not declare, or a value that
  // does not fit, is an Error: from load_project() if that comes later, and otherwise from this.
  void set_parameter(const std::string& name, const Value& value);
  // docs/limits.md names them. Throws Error if there is none such, or the value is out of range.
  void set_limit(const std::string& name, double value);
  // Makes each reasoning cycle take that long on the system's clock. At first it takes none.
  void set_think_time(double milliseconds);
  // Such as "windows-1251", for files that are not UTF-8 and have no byte order mark.
  void set_encoding(const std::string& name);
  // It is asked for each file before the disk is, and gives nothing if it has none of that name.
  // Any of the system's threads may call it, but only one at a time.
  void set_file_reader(std::function<std::optional<std::string>(const std::string& path)> reader);

  void on_print(std::function<void(std::string_view agent, std::string_view line)> callback);
  // Warnings, and failures that no plan handled, as the command would show them. It gets every
  // one. With no callback, they go to standard error.
  void on_problem(std::function<void(std::string_view text)> callback);
  // The same as records, along with the errors that loading and reload() then throw.
  void on_report(std::function<void(const Problem& problem)> callback);
  // `agent` is empty for the environment.
  void on_trace(std::function<void(std::string_view agent, const Value& event)> callback);
  // Each row of conatus.record, such as census(age(34)). A point of a series has no agent, and is
  // series(name(Name), value(Value)).
  void on_row(std::function<void(std::string_view agent, const Value& row)> callback);
  // Agents have done all that they can at the present time, as for a progress bar.
  void on_instant(std::function<void()> callback);
  // Keeps a trace in memory from now on, without goals and messages. Call it before loading.
  void start_trace();
  // The text of a trace file so far, which `conatus view` plays. restore() starts it anew.
  [[nodiscard]] std::string trace() const;

  // These throw Error, with the messages that the command would show.
  // A .mas2j or .jcm file, a folder that holds one, or an .asl file.
  void load_project(const std::filesystem::path& path);
  // Gives text a file's name, for add_agent(), include and .create_agent.
  void add_source(const std::string& file, std::string_view text);
  // Gives the agent's name, which has a number added if it was taken.
  std::string add_agent(const std::string& name, const std::string& file);
  // Such as "grid(8, 8)". A system has one environment.
  void set_environment(const Value& call);

  // These throw Error if there is no such agent.
  // As .kill_agent.
  void remove_agent(const std::string& agent);
  // It does nothing until it is resumed. Its mail, its events and its timers wait for that.
  void pause_agent(const std::string& agent);
  void resume_agent(const std::string& agent);
  [[nodiscard]] AgentId id_of(const std::string& agent) const;
  [[nodiscard]] std::string name_of(AgentId agent) const;
  void add_belief(const std::string& agent, const Value& belief);
  // A percept is a belief with source(percept). It needs no environment.
  void add_percept(const std::string& agent, const Value& percept);
  // These two replace those that have the same name, source and first `keys` arguments. They give
  // whether that changed anything, and otherwise raise no event.
  bool set_belief(const std::string& agent, const Value& belief, std::size_t keys = 0);
  bool set_percept(const std::string& agent, const Value& percept, std::size_t keys = 0);
  // The first that fits, as -Belief does.
  void remove_belief(const std::string& agent, const Value& pattern);
  // These two remove all that fit, and give how many.
  std::size_t remove_beliefs(const std::string& agent, const Value& pattern);
  std::size_t remove_percepts(const std::string& agent, const Value& pattern);
  void add_goal(const std::string& agent, const Value& goal);
  // As .drop_desire. Gives how many it has dropped.
  std::size_t drop_goal(const std::string& agent, const Value& pattern);
  void send(const std::string& sender, const std::string& receiver, const std::string& performative,
            const Value& content);
  [[nodiscard]] std::vector<Answer> query(const std::string& agent, const Value& formula,
                                          std::size_t limit = SIZE_MAX);

  // For every frame. An update gives how many beliefs and goals it has changed, and stops at an
  // error.
  [[nodiscard]] Prepared prepare(const Value& term);
  std::size_t update(std::span<const Update> updates);
  // Each agent in turn takes a number for each of the literal's variables. It allocates nothing.
  std::size_t update(Change change, const Prepared& literal, std::span<const AgentId> agents,
                     std::span<const double> numbers, std::size_t keys = 0);
  // `inputs` are for its first variables. Each answer has the values of the rest, in order.
  [[nodiscard]] std::vector<std::vector<Value>> ask(AgentId agent, const Prepared& formula,
                                                    std::span<const Value> inputs = {},
                                                    std::size_t limit = SIZE_MAX);

  // The same from AgentSpeak.
  void set_environment(const SourceText auto& call) { set_environment(Value::code(call)); }
  void add_belief(const std::string& agent, const SourceText auto& belief) {
    add_belief(agent, Value::code(belief));
  }
  void remove_belief(const std::string& agent, const SourceText auto& pattern) {
    remove_belief(agent, Value::code(pattern));
  }
  void add_goal(const std::string& agent, const SourceText auto& goal) {
    add_goal(agent, Value::code(goal));
  }
  void add_percept(const std::string& agent, const SourceText auto& percept) {
    add_percept(agent, Value::code(percept));
  }
  bool set_belief(const std::string& agent, const SourceText auto& belief, std::size_t keys = 0) {
    return set_belief(agent, Value::code(belief), keys);
  }
  bool set_percept(const std::string& agent, const SourceText auto& percept, std::size_t keys = 0) {
    return set_percept(agent, Value::code(percept), keys);
  }
  std::size_t remove_beliefs(const std::string& agent, const SourceText auto& pattern) {
    return remove_beliefs(agent, Value::code(pattern));
  }
  std::size_t remove_percepts(const std::string& agent, const SourceText auto& pattern) {
    return remove_percepts(agent, Value::code(pattern));
  }
  std::size_t drop_goal(const std::string& agent, const SourceText auto& pattern) {
    return drop_goal(agent, Value::code(pattern));
  }
  [[nodiscard]] Prepared prepare(const SourceText auto& term) { return prepare(Value::code(term)); }
  void send(const std::string& sender, const std::string& receiver, const std::string& performative,
            const SourceText auto& content) {
    send(sender, receiver, performative, Value::code(content));
  }
  [[nodiscard]] std::vector<Answer> query(const std::string& agent, const SourceText auto& formula,
                                          std::size_t limit = SIZE_MAX) {
    return query(agent, Value::code(formula), limit);
  }

  // Never sleeps. The game clock moves on by `milliseconds` at once, and the simulated one as the
  // work gets done. On the real one it does what is due, for at most that long. It returns early
  // after about `budget` cycles of work.
  Progress step(double milliseconds, std::uint64_t budget = UINT64_MAX);
  // The same with a budget of the machine's time, which makes the run differ from one to the next.
  Progress step(double milliseconds, std::chrono::nanoseconds budget);
  [[nodiscard]] Lag lag() const;
  // Until nothing can happen any more, or the system stops. Not on the game clock.
  Progress run();
  // The same, but at most until the clock shows `milliseconds`, as the command's --until.
  Progress run_until(double milliseconds);
  // Makes the present or else the next step() or run() return after its round. Safe from any
  // thread, and in a signal handler.
  void pause();
  // Stops the system for good. Safe from any thread, and in a signal handler.
  void interrupt();
  // Stops the system and destroys its environment, as the destructor would. It waits for a peer
  // process to end, so that exit_status() can tell whether that failed.
  void close();

  // These three throw Error, and are not for callbacks; see docs/saving.md.
  // The whole state, with the sources, as the bytes of a snapshot file.
  [[nodiscard]] std::string save();
  // Replaces all that the system holds but its library, its callbacks, its kind of clock, its
  // threads and the limits that it was given. With another seed, the random numbers take another
  // course.
  void restore(std::string_view snapshot, std::optional<std::uint64_t> seed = {});
  // Gives living agents the plans and rules that their sources have now, and gives how many agents
  // that changed. If any source has an error, none changes.
  std::size_t reload();

  // Serves the viewer on this machine, and gives its address. Port 0 is the first that is free. The
  // page is answered during step(), and its breakpoints and Pause hold that call. These two throw
  // Error, and are not for callbacks.
  std::string open_viewer(int port = 0);
  void close_viewer();

  // Milliseconds since the start.
  [[nodiscard]] double now() const;
  [[nodiscard]] bool has_agent(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> agents() const;
  // Throws Error if the run has no such parameter.
  [[nodiscard]] Value parameter(const std::string& name) const;
  [[nodiscard]] std::map<std::string, double> metrics() const;
  // The second argument of .stopMAS, or 1 if the run ended with an error.
  [[nodiscard]] int exit_status() const;
  // How many goals have failed with no plan to handle that.
  [[nodiscard]] std::uint64_t unhandled_failures() const;

 private:
  friend struct engine::SystemParts;
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace conatus
