#include "bindings/python/native/environment.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include "bindings/python/native/completion.h"
#include "bindings/python/native/pickling.h"
#include "bindings/python/native/terms.h"
#include "conatus/dynamic.h"

namespace conatus::python {
namespace {

class PythonEnvironment final : public Environment {
 public:
  PythonEnvironment(std::shared_ptr<Bridge> bridge, World& world, nb::handle create,
                    const std::vector<Value>& arguments)
      : bridge_(std::move(bridge)) {
    enter([&] {
      bridge_->world = &world;
      adopt(create(WorldReference{bridge_}, *to_python(arguments)));
    });
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): Python has not ended.
  ~PythonEnvironment() override {
    const auto forget = [&] { bridge_->world = nullptr; };
    Py_IsInitialized() != 0 ? with_lock(forget) : forget();
  }

  void act(const std::string& agent, const Value& action, Completion done) override {
    enter([&] {
      method("act")(text_to_python(agent), to_python(action), CompletionReference{done, bridge_});
    });
  }
  void woken(const Value& token) override {
    enter([&] { method("woken")(to_python(token)); });
  }
  void joined(const std::string& agent) override { tell("joined", agent); }
  void left(const std::string& agent) override { tell("left", agent); }
  void settled() override { tell("settled"); }
  void stopped() override { tell("stopped"); }
  void closing() override { tell("closing"); }
  void archive(Archive& state) override {
    enter([&] { adopt(pass_object(state, object_->object())); });
  }

 private:
  template <typename Work>
  void enter(const Work& work) {
    bridge_->call([&] {
      // No other host says which thread runs its system.
      if (!bridge_->is_hosted_by_python) bridge_->user = std::this_thread::get_id();
      work();
    });
  }
  template <typename... Arguments>
  void tell(const char* name, const Arguments&... arguments) {
    enter([&] { method(name)(arguments...); });
  }
  [[nodiscard]] nb::object method(const char* name) const { return object_->object().attr(name); }
  void adopt(nb::handle object) {
    object_ = bridge_->handles().keep(object);
    bridge_->installation().attr("environment") = object;
  }

  std::shared_ptr<Bridge> bridge_;
  std::shared_ptr<Handle> object_;
};

std::shared_ptr<Bridge> open_bridge(const WorldReference& world) {
  std::shared_ptr<Bridge> bridge = Bridge::lock(world.bridge);
  if (bridge->world == nullptr) throw Error("the environment has been closed");
  return bridge;
}

World& world_of(const WorldReference& world) {
  const std::shared_ptr<Bridge> bridge = open_bridge(world);
  bridge->require_access();
  return *bridge->world;
}

Handles& handles_of(const WorldReference& world) { return open_bridge(world)->handles(); }

template <auto Member, typename... Parameters>
auto world_method() {
  return [](const WorldReference& world, Parameters... arguments) {
    return (world_of(world).*Member)(arguments...);
  };
}

// `agents` is None for everyone, a name, or several.
template <void (World::*ForAll)(const Value&),
          void (World::*ForSome)(std::span<const std::string>, const Value&)>
void change_percepts(const WorldReference& world, nb::handle percept, nb::handle agents) {
  const Value value = to_literal(percept, handles_of(world));
  if (agents.is_none()) return (world_of(world).*ForAll)(value);
  const bool is_one = is_name(agents);
  std::vector<std::string> names;
  for (const nb::handle each : is_one ? nb::make_tuple(agents) : nb::tuple(agents))
    names.push_back(to_name(each));
  (world_of(world).*ForSome)(names, value);
}

void wake_after(const WorldReference& world, double milliseconds, nb::handle token) {
  const Value value = to_value(token, handles_of(world));
  world_of(world).wake_after(milliseconds, value);
}

void wake_on_cancel(const WorldReference& world, const CompletionReference& done,
                    nb::handle token) {
  const Value value = to_value(token, handles_of(world));
  world_of(world).wake_on_cancel(done.completion, value);
}

void after(const WorldReference& world, double milliseconds, const nb::callable& work) {
  world_of(world).after(milliseconds, deferred(*open_bridge(world), work));
}

void post(const WorldReference& world, const nb::callable& work) {
  const std::shared_ptr<Bridge> bridge = open_bridge(world);
  bridge->world->post(deferred(*bridge, work));
}

void trace(const WorldReference& world, nb::handle event) {
  const Value value = to_literal(event, handles_of(world));
  world_of(world).trace(value);
}

nb::object parameter_of_world(const WorldReference& world, const std::string& name) {
  return to_python(world_of(world).parameter(name));
}

}  // namespace

void declare_environment(const LibraryReference& library, const std::string& signature,
                         const std::string& help, const nb::callable& create) {
  const std::shared_ptr<Bridge> bridge = Bridge::lock(library.bridge);
  bridge->require_access();
  dynamic::declare_environment(bridge->library(), {signature, help},
                               [bridge, kept = bridge->handles().keep(create)](
                                   World& world, const std::vector<Value>& arguments) {
                                 return std::make_unique<PythonEnvironment>(
                                     bridge, world, kept->object(), arguments);
                               });
}

void define_world(nb::module_& module) {
  using namespace nb::literals;
  using Text = const std::string&;
  nb::class_<WorldReference>(module, "World")
      .def("add_percept", &change_percepts<&World::add_percept, &World::add_percept>, "percept"_a,
           "agents"_a = nb::none())
      .def("remove_percept", &change_percepts<&World::remove_percept, &World::remove_percept>,
           "pattern"_a, "agents"_a = nb::none())
      .def("wake_after", wake_after, "milliseconds"_a, "token"_a.none())
      .def("wake_on_cancel", wake_on_cancel, "done"_a, "token"_a.none())
      .def("after", after, "milliseconds"_a, "work"_a)
      .def("post", post, "work"_a)
      .def("trace", trace, "event"_a)
      .def("parameter", parameter_of_world, "name"_a)
      .def_prop_ro("now", world_method<&World::now>())
      .def_prop_ro("folder", world_method<&World::folder>())
      .def("keep_alive", world_method<&World::keep_alive, bool>(), "is_alive"_a)
      .def("random", world_method<&World::random>())
      .def("metric", world_method<&World::metric, Text, double>(), "name"_a, "value"_a)
      .def("print", world_method<&World::print, Text>(), "line"_a)
      .def("read_file", world_method<&World::read_file, Text>(), "name"_a)
      .def("stop", world_method<&World::stop, int>(), "exit_status"_a = 0)
      .def("abort", world_method<&World::abort, Text>(), "message"_a);
}

}  // namespace conatus::python
