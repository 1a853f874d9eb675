// A multi-agent system inside a host's own loop.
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

#include "conatus/context.h"
#include "conatus/library.h"
#include "conatus/value.h"

namespace conatus {

namespace binding {
class Binding;
class Host;
}  // namespace binding

// `simulated` is the command's --clock virtual.
enum class Clock : std::uint8_t { real, simulated };

// Why step() or run() returned.
enum class Progress : std::uint8_t {
  on_time,        // The time has passed, and there is more to do later.
  idle,           // Nothing will happen until the host does something.
  out_of_budget,  // The next call goes on from here.
  waiting,        // For a slow action. The simulated clock stands still meanwhile.
  stopped,        // By .stopMAS, the environment, or interrupt().
  paused,         // By pause(). The next call goes on from here.
};

// It never exits or handles signals. Use it from one thread at a time; callbacks, serial
// actions and the environment run on that thread, and may call anything but step() and run().
class CONATUS_API System {
 public:
  // The tag is CONATUS_PLUGIN_VERSION, so that a host built for another layout does not link.
  [[gnu::abi_tag("v4")]] explicit System(Clock clock = Clock::simulated, std::uint64_t seed = 0,
                                         std::size_t threads = 1);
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

  void on_print(std::function<void(std::string_view agent, std::string_view line)> callback);
  // Warnings, and failures that no plan handled, as the command would show them. It gets every
  // one. With no callback, they go to standard error.
  void on_problem(std::function<void(std::string_view text)> callback);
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
  void add_belief(const std::string& agent, const Value& belief);
  void remove_belief(const std::string& agent, const Value& pattern);
  void add_goal(const std::string& agent, const Value& goal);
  void send(const std::string& sender, const std::string& receiver, const std::string& performative,
            const Value& content);
  [[nodiscard]] std::vector<Answer> query(const std::string& agent, const Value& formula,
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
  void send(const std::string& sender, const std::string& receiver, const std::string& performative,
            const SourceText auto& content) {
    send(sender, receiver, performative, Value::code(content));
  }
  [[nodiscard]] std::vector<Answer> query(const std::string& agent, const SourceText auto& formula,
                                          std::size_t limit = SIZE_MAX) {
    return query(agent, Value::code(formula), limit);
  }

  // Never sleeps. On the simulated clock it moves time on by `milliseconds`; on the real one it
  // does what is due, for at most that long. It returns early after about `budget` cycles of work.
  Progress step(double milliseconds, std::uint64_t budget = UINT64_MAX);
  // Until nothing can happen any more, or the system stops.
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
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace conatus
