#include "bindings/web/native/system.h"

#include <array>
#include <bit>
#include <chrono>

#include "bindings/web/native/bridge.h"

namespace conatus::web {
namespace {

using Text = const std::string&;

std::optional<System>& held_system() {
  static std::optional<System> system;
  return system;
}

const char* name_of(Progress progress) {
  constexpr std::array names = {"on_time", "idle", "out_of_budget", "waiting", "stopped", "paused"};
  return names.at(static_cast<std::size_t>(progress));
}

void report(const Problem& problem) {
  constexpr std::array severities = {"note", "warning", "error"};
  javascript("problem",
             Json{{"severity", severities.at(static_cast<std::size_t>(problem.severity))},
                  {"kind", problem.kind},
                  {"agent", problem.agent},
                  {"file", problem.file},
                  {"line", problem.line},
                  {"column", problem.column},
                  {"message", problem.message},
                  {"text", problem.text}});
}

void listen_for(Text name, bool is_wanted) {
  std::function<void(std::string_view, const Value&)> pass;
  if (is_wanted)
    pass = [name](std::string_view agent, const Value& term) {
      javascript(name.c_str(), agent, term);
    };
  if (name == "trace") return the_system().on_trace(pass);
  if (name == "row") return the_system().on_row(pass);
  if (name == "problem") return the_system().on_report(is_wanted ? report : nullptr);
  void (*const tell)() = [] { javascript("instant"); };
  the_system().on_instant(is_wanted ? tell : nullptr);
}

void expose_setup() {
  expose("create", [](int clock, Text seed) {
    held_system().emplace(static_cast<Clock>(clock), std::stoull(seed));
    the_system().on_print(
        [](std::string_view agent, std::string_view line) { javascript("print", agent, line); });
  });
  expose("listen", listen_for);
  expose("setParameter",
         [](Text name, const Value& value) { the_system().set_parameter(name, value); });
  expose("setLimit", [](Text name, double value) { the_system().set_limit(name, value); });
  expose("setThinkTime", [](double milliseconds) { the_system().set_think_time(milliseconds); });
  expose("setEncoding", [](Text name) { the_system().set_encoding(name); });
  expose("loadProject", [](Text path) { the_system().load_project(path); });
  expose("addSource", [](Text file, Text text) { the_system().add_source(file, text); });
  expose("addAgent", [](Text name, Text file) { return the_system().add_agent(name, file); });
  expose("setEnvironment", [](const Value& call) { the_system().set_environment(call); });
  expose("startTrace", [] { the_system().start_trace(); });
}

void expose_agents() {
  using Term = const Value&;
  expose("removeAgent", [](Text agent) { the_system().remove_agent(agent); });
  expose("addBelief", [](Text agent, Term belief) { the_system().add_belief(agent, belief); });
  expose("setBelief", [](Text agent, Term belief, std::size_t keys) {
    return the_system().set_belief(agent, belief, keys);
  });
  expose("removeBelief", [](Text agent, Term each) { the_system().remove_belief(agent, each); });
  expose("addPercept", [](Text agent, Term percept) { the_system().add_percept(agent, percept); });
  expose("setPercept", [](Text agent, Term percept, std::size_t keys) {
    return the_system().set_percept(agent, percept, keys);
  });
  expose("removePercepts",
         [](Text agent, Term pattern) { return the_system().remove_percepts(agent, pattern); });
  expose("addGoal", [](Text agent, Term goal) { the_system().add_goal(agent, goal); });
  expose("dropGoal", [](Text agent, Term goal) { return the_system().drop_goal(agent, goal); });
  expose("send", [](Text sender, Text receiver, Text performative, Term content) {
    the_system().send(sender, receiver, performative, content);
  });
  expose("query", [](Text agent, Term formula, std::size_t limit) {
    return the_system().query(agent, formula, limit);
  });
  expose("agents", [] { return the_system().agents(); });
  expose("hasAgent", [](Text name) { return the_system().has_agent(name); });
}

void expose_run() {
  expose("run", [] { return name_of(the_system().run()); });
  expose("runUntil", [](double time) { return name_of(the_system().run_until(time)); });
  expose("step", [](double time, std::uint64_t cycles) {
    return name_of(the_system().step(time, cycles));
  });
  expose("stepFreely", [](double time) { return name_of(the_system().step(time)); });
  expose("stepWithin", [](double time, double budget) {
    const std::chrono::duration<double, std::milli> limit(budget);
    return name_of(the_system().step(time, std::chrono::ceil<std::chrono::nanoseconds>(limit)));
  });
  expose("pause", [] { the_system().pause(); });
  expose("close", [] { the_system().close(); });
  expose("now", [] { return the_system().now(); });
  expose("parameter", [](Text name) { return the_system().parameter(name); });
  expose("metrics", [] {
    const std::map<std::string, double> metrics = the_system().metrics();
    return std::map<std::string, Value>(metrics.begin(), metrics.end());
  });
  expose("exitStatus", [] { return the_system().exit_status(); });
  expose("unhandledFailures", [] { return the_system().unhandled_failures(); });
  expose("trace", [] { return the_system().trace(); });
  expose("reload", [] { return the_system().reload(); });
  // A snapshot's bytes go by their address, and not as JSON.
  expose("save", [] {
    const std::string snapshot = the_system().save();
    javascript("saved", reinterpret_cast<std::uintptr_t>(snapshot.data()), snapshot.size());
  });
  expose("restore", [](std::uintptr_t address, std::size_t size, Text seed) {
    the_system().restore({std::bit_cast<const char*>(address), size},
                         seed.empty() ? std::nullopt : std::optional(std::stoull(seed)));
  });
}

}  // namespace

System& the_system() {
  std::optional<System>& system = held_system();
  if (!system) throw Error("no system has been created");
  return *system;
}

void expose_system() {
  expose_setup();
  expose_agents();
  expose_run();
}

}  // namespace conatus::web
