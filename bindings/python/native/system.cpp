#include "bindings/python/native/system.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <atomic>

#include "bindings/python/native/bridge.h"
#include "bindings/python/native/signals.h"
#include "bindings/python/native/terms.h"

namespace conatus::python {
namespace {

class HostedSystem {
 public:
  HostedSystem(bool is_virtual, std::uint64_t seed, std::size_t threads)
      : system_(
            std::make_unique<System>(is_virtual ? Clock::simulated : Clock::real, seed, threads)),
        bridge_(Bridge::of(system_->library())) {
    bridge_->is_hosted_by_python = true;
    on_instant(nullptr);
  }
  HostedSystem(const HostedSystem&) = delete;
  HostedSystem& operator=(const HostedSystem&) = delete;
  ~HostedSystem() { destroy(); }

  // The environment hears of this, so it must come before the collector clears any object.
  void destroy() {
    system_.reset();
    bridge_.reset();
    Handles::release_dropped();
  }

  // For what any thread may call.
  [[nodiscard]] System& system() const {
    if (!system_) throw Error("the system no longer exists");
    return *system_;
  }
  [[nodiscard]] Bridge& bridge() const {
    static_cast<void>(system());
    return *bridge_;
  }
  [[nodiscard]] Handles& handles() const { return bridge().handles(); }

  // Keeps other threads out of the system meanwhile.
  template <typename Work>
  auto use(const Work& work) {
    const Use use(bridge());
    return work(*system_);
  }
  // The same for long work, during which other threads run Python.
  template <typename Work>
  auto use_unlocked(const Work& work) {
    const Use use(bridge());
    const Unlocked unlocked;
    return work(*system_);
  }
  template <typename Work>
  const char* run(const Work& work) {
    constexpr std::array names = {"on_time", "idle",    "out_of_budget",
                                  "waiting", "stopped", "paused"};
    last_instant_ = now();
    const Progress progress = use_unlocked([&](System& running) {
      const SignalWatch signals(running);
      return work(running);
    });
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    return names.at(static_cast<std::size_t>(progress));
  }

  void on_instant(std::function<void()> callback) {
    system_->on_instant([this, system = system_.get(), callback = std::move(callback)] {
      last_instant_ = system->now();
      if (callback) callback();
    });
  }

  [[nodiscard]] double now() const {
    const std::thread::id user = bridge().user;
    const bool is_ours = user == std::thread::id() || user == std::this_thread::get_id();
    return is_ours ? system_->now() : last_instant_.load();
  }

  static int traverse(PyObject* self, visitproc visit, void* arg) {
    Py_VISIT(Py_TYPE(self));
    if (!nb::inst_ready(self)) return 0;
    // A system that is in use is alive anyway, and its handles come and go.
    const Bridge* bridge = nb::inst_ptr<HostedSystem>(self)->bridge_.get();
    const bool is_at_rest = bridge != nullptr && bridge->user == std::thread::id();
    return is_at_rest ? bridge->handles().traverse(visit, arg) : 0;
  }

 private:
  class Use {
   public:
    explicit Use(Bridge& bridge) : bridge_(&bridge), outer_(bridge.user) {
      bridge.require_access();
      bridge.user = std::this_thread::get_id();
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() {
      bridge_->user = outer_;
      Handles::release_dropped();
    }

   private:
    Bridge* bridge_;
    std::thread::id outer_;
  };

  std::unique_ptr<System> system_;
  std::shared_ptr<Bridge> bridge_;
  std::atomic<double> last_instant_ = 0;
};

template <auto Member, typename... Parameters>
auto quick_method() {
  return [](HostedSystem& self, Parameters... arguments) {
    return self.use([&](System& system) { return (system.*Member)(arguments...); });
  };
}

template <auto Member, typename... Parameters>
auto long_method() {
  return [](HostedSystem& self, Parameters... arguments) {
    return self.use_unlocked([&](System& system) { return (system.*Member)(arguments...); });
  };
}

template <auto Member, typename... Parameters>
auto running_method() {
  return [](HostedSystem& self, Parameters... arguments) {
    return self.run([&](System& system) { return (system.*Member)(arguments...); });
  };
}

template <void (System::*Member)(const std::string&, const Value&)>
void change_agent(HostedSystem& self, nb::handle name, nb::handle literal) {
  const std::string agent = to_name(name);
  const Value value = to_literal(literal, self.handles());
  self.use([&](System& system) { (system.*Member)(agent, value); });
}

nb::object argument_to_python(std::string_view text) { return text_to_python(text); }
nb::object argument_to_python(const Value& value) { return to_python(value); }

// An exception from the callback pauses the run, which then raises it. Null for None.
template <typename... Parameters>
std::function<void(Parameters...)> listener(HostedSystem& self, nb::handle callback) {
  if (callback.is_none()) return nullptr;
  if (PyCallable_Check(callback.ptr()) == 0) throw nb::type_error("expected a function, or None");
  return [&system = self.system(), kept = self.handles().keep(callback)](Parameters... arguments) {
    try {
      with_lock([&] { kept->object()(argument_to_python(arguments)...); });
    } catch (...) {
      system.pause();
      throw;
    }
  };
}

template <typename... Parameters>
void listen(HostedSystem& self, void (System::*member)(std::function<void(Parameters...)>),
            nb::handle callback) {
  self.use([&](System& system) { (system.*member)(listener<Parameters...>(self, callback)); });
}

void on_instant(HostedSystem& self, nb::handle callback) {
  self.use([&](System& /*system*/) { self.on_instant(listener<>(self, callback)); });
}

template <auto Member>
void listen_to(HostedSystem& self, nb::handle callback) {
  listen(self, Member, callback);
}

void set_parameter(HostedSystem& self, const std::string& name, nb::handle object) {
  const Value value = to_value(object, self.handles());
  self.use([&](System& system) { system.set_parameter(name, value); });
}

void set_environment(HostedSystem& self, nb::handle call) {
  const Value value = to_literal(call, self.handles());
  self.use_unlocked([&](System& system) { system.set_environment(value); });
}

void load_plugin(HostedSystem& self, const std::filesystem::path& path) {
  self.use([&](System& system) { system.library().load_plugin(path); });
}

void send_message(HostedSystem& self, nb::handle sender, nb::handle receiver,
                  nb::handle performative, nb::handle content) {
  const Value value = to_value(content, self.handles());
  self.use([&](System& system) {
    system.send(to_name(sender), to_name(receiver), to_name(performative), value);
  });
}

nb::list query_agent(HostedSystem& self, nb::handle name, nb::handle formula,
                     std::optional<std::size_t> limit) {
  const std::string agent = to_name(name);
  const Value value = to_formula(formula, self.handles());
  return to_python(self.use_unlocked(
      [&](System& system) { return system.query(agent, value, limit.value_or(SIZE_MAX)); }));
}

nb::bytes save(HostedSystem& self) {
  const std::string bytes = self.use_unlocked([](System& system) { return system.save(); });
  return nb::bytes(bytes.data(), bytes.size());
}

void restore(HostedSystem& self, const nb::bytes& snapshot, std::optional<std::uint64_t> seed) {
  const std::string_view bytes(snapshot.c_str(), snapshot.size());
  self.use_unlocked([&](System& system) { system.restore(bytes, seed); });
}

}  // namespace

void define_system(nb::module_& module) {
  constexpr Progress (System::*step_by_cycles)(double, std::uint64_t) = &System::step;
  using Self = HostedSystem&;
  using Text = const std::string&;
  static std::array<PyType_Slot, 2> slots = {
      {{Py_tp_traverse, reinterpret_cast<void*>(HostedSystem::traverse)}, {0, nullptr}}};
  const auto any = nb::arg().none();
  nb::class_<HostedSystem>(module, "System", nb::type_slots(slots.data()))
      .def(nb::init<bool, std::uint64_t, std::size_t>())
      .def("destroy", &HostedSystem::destroy)
      .def("installation", [](Self self) { return nb::borrow(self.bridge().installation()); })
      .def("load_plugin", load_plugin)
      .def("set_parameter", set_parameter, nb::arg(), any)
      .def("set_limit", quick_method<&System::set_limit, Text, double>())
      .def("set_think_time", quick_method<&System::set_think_time, double>())
      .def("set_encoding", quick_method<&System::set_encoding, Text>())
      .def("on_print", &listen_to<&System::on_print>, any)
      .def("on_problem", &listen_to<&System::on_problem>, any)
      .def("on_trace", &listen_to<&System::on_trace>, any)
      .def("on_row", &listen_to<&System::on_row>, any)
      .def("on_instant", on_instant, any)
      .def("start_trace", quick_method<&System::start_trace>())
      .def("trace", quick_method<&System::trace>())
      .def("load_project", long_method<&System::load_project, const std::filesystem::path&>())
      .def("add_source", long_method<&System::add_source, Text, Text>())
      .def("add_agent", long_method<&System::add_agent, Text, Text>())
      .def("set_environment", set_environment)
      .def("add_belief", &change_agent<&System::add_belief>)
      .def("remove_belief", &change_agent<&System::remove_belief>)
      .def("add_goal", &change_agent<&System::add_goal>)
      .def("send", send_message, nb::arg(), nb::arg(), nb::arg(), any)
      .def("query", query_agent, nb::arg(), nb::arg(), any)
      .def("step", running_method<step_by_cycles, double, std::uint64_t>())
      .def("run", running_method<&System::run>())
      .def("run_until", running_method<&System::run_until, double>())
      .def("pause", [](Self self) { self.system().pause(); })
      .def("interrupt", [](Self self) { self.system().interrupt(); })
      .def("close", long_method<&System::close>())
      .def("save", save)
      .def("restore", restore, nb::arg(), any)
      .def("reload", long_method<&System::reload>())
      .def("now", &HostedSystem::now)
      .def("has_agent",
           [](Self self, nb::handle name) {
             return quick_method<&System::has_agent, Text>()(self, to_name(name));
           })
      .def("agents", quick_method<&System::agents>())
      .def("parameter",
           [](Self self, Text name) {
             return to_python(quick_method<&System::parameter, Text>()(self, name));
           })
      .def("metrics", quick_method<&System::metrics>())
      .def("exit_status", quick_method<&System::exit_status>())
      .def("unhandled_failures", quick_method<&System::unhandled_failures>());
}

}  // namespace conatus::python
