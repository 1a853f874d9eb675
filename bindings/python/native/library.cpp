#include "bindings/python/native/library.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>

#include "bindings/python/native/completion.h"
#include "bindings/python/native/context.h"
#include "bindings/python/native/environment.h"
#include "bindings/python/native/pickling.h"
#include "bindings/python/native/terms.h"
#include "conatus/dynamic.h"

namespace conatus::python {
namespace {

using dynamic::Call;

// A Python function that agents call. All but bridge() need the interpreter lock.
class Callee {
 public:
  Callee(const LibraryReference& library, const dynamic::Description& description,
         nb::handle function, bool takes_context)
      : bridge_(Bridge::lock(library.bridge)),
        function_(bridge_->handles().keep(function)),
        outputs_(dynamic::shape_of(description.signature).outputs),
        takes_context_(takes_context),
        is_serial_(description.touches == Touches::serial) {
    bridge_->require_access();
  }

  [[nodiscard]] Bridge& bridge() const { return *bridge_; }

  // Null unless the function takes one.
  [[nodiscard]] nb::object make_context(Call& call) const {
    return takes_context_ ? nb::cast(ContextReference{call.context().agent()}) : nb::object();
  }

  // `done` may be null too.
  nb::object invoke(Call& call, nb::handle context, nb::handle done = {}) const {
    const std::size_t inputs = call.size() - outputs_;
    const Py_ssize_t size = static_cast<Py_ssize_t>(inputs) + (context ? 1 : 0) + (done ? 1 : 0);
    const nb::object arguments = nb::steal(PyTuple_New(size));
    if (!arguments) throw nb::python_error();
    Py_ssize_t next = 0;
    const auto add = [&](nb::object each) {
      PyTuple_SET_ITEM(arguments.ptr(), next++, each.release().ptr());
    };
    if (context) add(nb::borrow(context));
    if (done) add(nb::borrow(done));
    for (std::size_t index = 0; index < inputs; ++index) add(to_python(call.argument(index)));
    return run(call, context,
               [&] { return PyObject_Call(function_->object().ptr(), arguments.ptr(), nullptr); });
  }

  // Null once the generator has no more.
  nb::object resume(Call& call, nb::handle context, nb::handle generator) const {
    return run(call, context, [&] { return PyIter_Next(generator.ptr()); });
  }

  [[nodiscard]] View term(Call& call, nb::handle result) const {
    return call.builder().term(to_value(result, bridge_->handles()));
  }

  // Unifies a result with the outputs, and gives whether the action has succeeded.
  bool give(Call& call, nb::handle result) const {
    // Such as `lambda x: fetch(x)`. Its work would never be done.
    if (PyCoro_CheckExact(result.ptr())) {
      result.attr("close")();
      throw Error("it gave a coroutine; make the action itself an `async def`, which awaits that");
    }
    if (outputs_ == 0) return !is_bool(result) || is_true(result);
    if (result.is_none()) return false;
    std::size_t index = call.size() - outputs_;
    if (outputs_ == 1) return call.unify(index, term(call, result));
    if (!(nb::isinstance<nb::tuple>(result) || nb::isinstance<nb::list>(result)) ||
        nb::len(result) != outputs_) {
      throw Error("it has " + std::to_string(outputs_) +
                  " outputs, so it needs a tuple of as many, but gave " + nb::repr(result).c_str());
    }
    bool fits = true;
    for (const nb::handle each : result) fits = fits && call.unify(index++, term(call, each));
    return fits;
  }

 private:
  // `work` is a call of Python's C interface.
  template <typename Work>
  nb::object run(Call& call, nb::handle context, const Work& work) const {
    const auto counted = [&] {
      bridge_->calls_in_round += is_serial_ ? 0 : 1;
      nb::object result = nb::steal(work());
      bridge_->calls_in_round -= is_serial_ ? 0 : 1;
      if (!result && PyErr_Occurred() != nullptr) throw nb::python_error();
      return result;
    };
    if (!context) return counted();
    return nb::inst_ptr<ContextReference>(context)->open(call.context(), bridge_->handles(),
                                                         counted);
  }

  std::shared_ptr<Bridge> bridge_;
  std::shared_ptr<Handle> function_;
  std::size_t outputs_;
  bool takes_context_;
  bool is_serial_;
};

void declare_action(const Callee& callee, const dynamic::Description& description) {
  dynamic::declare_action(callee.bridge().library(), description, [callee](Call& call) {
    return callee.bridge().call(
        [&] { return callee.give(call, callee.invoke(call, callee.make_context(call))); });
  });
}

dynamic::NextAnswer start_search(const Callee& callee, Call& call) {
  Handles& handles = callee.bridge().handles();
  const nb::object context = callee.make_context(call);
  return [&callee, &call, kept = context ? handles.keep(context) : nullptr,
          generator = handles.keep(nb::iter(callee.invoke(call, context)))] {
    return callee.bridge().call([&]() -> std::optional<bool> {
      const dynamic::Scratch scratch(call.builder());
      const nb::object answer =
          callee.resume(call, kept ? kept->object() : nb::handle(), generator->object());
      return answer ? std::optional(callee.give(call, answer)) : std::nullopt;
    });
  };
}

void declare_search(const Callee& callee, const dynamic::Description& description) {
  dynamic::declare_search(callee.bridge().library(), description, [callee](Call& call) {
    return callee.bridge().call([&] { return start_search(callee, call); });
  });
}

void declare_slow_action(const Callee& callee, const dynamic::Description& description) {
  const auto start = [callee](Call& call, const Completion& done) {
    callee.bridge().call([&] {
      callee.invoke(call, callee.make_context(call),
                    nb::cast(CompletionReference{done, callee.bridge().weak_from_this()}));
    });
  };
  dynamic::declare_slow_action(callee.bridge().library(), description, start);
}

void declare_function(const Callee& callee, const dynamic::Description& description) {
  dynamic::declare_function(callee.bridge().library(), description, [callee](Call& call) {
    return callee.bridge().call(
        [&] { return callee.term(call, callee.invoke(call, callee.make_context(call))); });
  });
}

template <auto Declare>
void declare(const LibraryReference& library, const std::string& signature, const std::string& help,
             Touches touches, const nb::callable& function, bool takes_context) {
  const dynamic::Description description = {signature, help, touches};
  Declare(Callee(library, description, function, takes_context), description);
}

void declare_state(const LibraryReference& library, const std::string& name,
                   const nb::callable& save, const nb::callable& restore) {
  const std::shared_ptr<Bridge> bridge = Bridge::lock(library.bridge);
  bridge->require_access();
  bridge->library().state(name, [bridge, saver = bridge->handles().keep(save),
                                 restorer = bridge->handles().keep(restore)](Archive& state) {
    bridge->call([&] {
      state.is_restoring() ? restorer->object()(pass_object(state, {}))
                           : pass_object(state, saver->object()());
    });
  });
}

// `library` is a capsule from the loader.
void install_plugin(const nb::capsule& library, const std::filesystem::path& path) {
  Bridge::of(*static_cast<Library*>(library.data()))->installation().attr("load_plugin")(path);
}

}  // namespace

void define_library(nb::module_& module) {
  nb::enum_<Touches>(module, "Touches")
      .value("nothing", Touches::nothing)
      .value("tracked", Touches::tracked)
      .value("local", Touches::local)
      .value("reads", Touches::reads)
      .value("serial", Touches::serial);
  nb::class_<LibraryReference>(module, "Library")
      .def("declare_action", &declare<declare_action>)
      .def("declare_search", &declare<declare_search>)
      .def("declare_slow_action", &declare<declare_slow_action>)
      .def("declare_function", &declare<declare_function>)
      .def("declare_environment", declare_environment)
      .def("declare_state", declare_state)
      .def("world", [](const LibraryReference& self) { return WorldReference{self.bridge}; });
  module.def("shape_of", [](const std::string& signature) {
    const dynamic::Shape shape = dynamic::shape_of(signature);
    return std::tuple(shape.fewest_inputs, shape.most_inputs, shape.outputs);
  });
  module.def("install_plugin", install_plugin);
}

}  // namespace conatus::python
