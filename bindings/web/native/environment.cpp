// An environment in JavaScript, and its World.
#include <set>

#include "bindings/web/native/bridge.h"
#include "bindings/web/native/completions.h"
#include "bindings/web/native/state.h"
#include "bindings/web/native/system.h"
#include "conatus/dynamic.h"

namespace conatus::web {
namespace {

World* open_world = nullptr;

World& the_world() {
  if (open_world == nullptr) throw Error("the environment has been closed");
  return *open_world;
}

class ScriptEnvironment final : public Environment {
 public:
  ScriptEnvironment(World& world, int number, const std::vector<Value>& arguments) {
    open_world = &world;
    hooks_ = javascript("createEnvironment", number, arguments).get<std::set<std::string>>();
  }

  void act(const std::string& agent, const Value& action, Completion done) override {
    javascript("environment.act", agent, action, hand_over(done));
  }
  void woken(const Value& token) override { tell("woken", token); }
  void joined(const std::string& agent) override { tell("joined", agent); }
  void left(const std::string& agent) override { tell("left", agent); }
  void settled() override { tell("settled"); }
  void stopped() override { tell("stopped"); }
  void closing() override { tell("closing"); }
  void archive(Archive& state) override { pass_state(state, ""); }

 private:
  template <typename... Arguments>
  void tell(const char* hook, const Arguments&... arguments) {
    if (hooks_.contains(hook)) javascript("environment.hook", hook, arguments...);
  }

  std::set<std::string> hooks_;  // Those that it defines.
};

void expose_percepts() {
  using Names = const std::vector<std::string>&;
  expose("world.addForAll", [](const Value& percept) { the_world().add_percept(percept); });
  expose("world.removeForAll", [](const Value& pattern) { the_world().remove_percept(pattern); });
  expose("world.addFor",
         [](const Value& percept, Names agents) { the_world().add_percept(agents, percept); });
  expose("world.removeFor",
         [](const Value& pattern, Names agents) { the_world().remove_percept(agents, pattern); });
}

}  // namespace

void expose_environment() {
  using Text = const std::string&;
  expose("declareEnvironment", [](int number, Text signature) {
    dynamic::declare_environment(the_system().library(), {signature, ""},
                                 [number](World& world, const std::vector<Value>& arguments) {
                                   return std::make_unique<ScriptEnvironment>(world, number,
                                                                              arguments);
                                 });
  });
  expose_percepts();
  expose("world.wakeAfter",
         [](double time, const Value& token) { the_world().wake_after(time, token); });
  expose("world.wakeOnCancel", [](int done, const Value& token) {
    the_world().wake_on_cancel(completion_of(done), token);
  });
  expose("world.keepAlive", [](bool is_alive) { the_world().keep_alive(is_alive); });
  expose("world.now", [] { return the_world().now(); });
  expose("world.random", [] { return the_world().random(); });
  expose("world.parameter", [](Text name) { return the_world().parameter(name); });
  expose("world.metric",
         [](Text name, const Value& value) { the_world().metric(name, value.number()); });
  expose("world.trace", [](const Value& event) { the_world().trace(event); });
  expose("world.print", [](Text line) { the_world().print(line); });
  expose("world.readFile", [](Text name) { return the_world().read_file(name); });
  expose("world.stop", [](int status) { the_world().stop(status); });
}

}  // namespace conatus::web
