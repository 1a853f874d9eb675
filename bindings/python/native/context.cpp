#include "bindings/python/native/context.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <algorithm>

#include "bindings/python/native/terms.h"

namespace conatus::python {
namespace {

using OptionalName = const std::optional<std::string>&;

std::optional<Aggregate> aggregate_named(OptionalName name) {
  if (!name) return std::nullopt;
  const auto* found = std::ranges::find(aggregate_names, *name);
  if (found == aggregate_names.end())
    throw Error("expected sum, mean, min, max, count or last, but got " + *name);
  return static_cast<Aggregate>(found - aggregate_names.begin());
}

// Makes a method of a function that takes the Context and the Handles first.
template <typename Result, typename... Parameters>
auto context_method(Result (*work)(Context&, Handles&, Parameters...)) {
  return [work](ContextReference& self, Parameters... arguments) -> Result {
    if (self.context == nullptr || self.thread != std::this_thread::get_id()) {
      throw Error(
          "a context works only while its action runs, on the action's thread; an async action "
          "can read only its `agent`");
    }
    try {
      return work(*self.context, *self.handles, arguments...);
    } catch (const Error&) {
      throw;
    } catch (const nb::python_error&) {
      throw;
    } catch (const nb::builtin_exception&) {
      throw;
    } catch (...) {
      self.engine_error = std::current_exception();
      throw Error("the goal has passed a limit, or the run is interrupted");
    }
  };
}

template <void (Context::*Member)(const Value&)>
void give_literal(Context& context, Handles& handles, nb::handle literal) {
  (context.*Member)(to_literal(literal, handles));
}

template <auto Member, typename... Parameters>
auto plain_method() {
  return context_method(+[](Context& context, Handles& /*handles*/, Parameters... arguments) {
    return (context.*Member)(arguments...);
  });
}

nb::list query(Context& context, Handles& handles, nb::handle formula,
               std::optional<std::size_t> limit) {
  return to_python(context.query(to_formula(formula, handles), limit.value_or(SIZE_MAX)));
}

nb::list goals(Context& context, Handles& /*handles*/) { return to_python(context.goals()); }

nb::object parameter(Context& context, Handles& /*handles*/, const std::string& name) {
  return to_python(context.parameter(name));
}

void metric(Context& context, Handles& /*handles*/, const std::string& name, double value,
            OptionalName aggregate) {
  const std::optional<Aggregate> found = aggregate_named(aggregate);
  found ? context.metric(name, value, *found) : context.metric(name, value);
}

void series(Context& context, Handles& /*handles*/, const std::string& name, double value,
            OptionalName aggregate) {
  context.series(name, value, aggregate_named(aggregate));
}

}  // namespace

void define_context(nb::module_& module) {
  using namespace nb::literals;
  using Text = const std::string&;
  nb::class_<ContextReference>(module, "Context")
      .def_ro("agent", &ContextReference::agent)
      .def_prop_ro("now", plain_method<&Context::now>())
      .def_prop_ro("folder", plain_method<&Context::folder>())
      .def("random", plain_method<&Context::random>())
      .def("print", plain_method<&Context::print, Text>(), "line"_a)
      .def("warn", plain_method<&Context::warn, Text>(), "message"_a)
      .def("read_file", plain_method<&Context::read_file, Text>(), "name"_a)
      .def("write_file", plain_method<&Context::write_file, Text, Text>(), "name"_a, "text"_a)
      .def("has_parameter", plain_method<&Context::has_parameter, Text>(), "name"_a)
      .def("parameter", context_method(parameter), "name"_a)
      .def("query", context_method(query), "formula"_a, "limit"_a = nb::none())
      .def("goals", context_method(goals))
      .def("add_belief", context_method(&give_literal<&Context::add_belief>), "belief"_a)
      .def("remove_belief", context_method(&give_literal<&Context::remove_belief>), "pattern"_a)
      .def("add_goal", context_method(&give_literal<&Context::add_goal>), "goal"_a)
      .def("record", context_method(&give_literal<&Context::record>), "row"_a)
      .def("trace", context_method(&give_literal<&Context::trace>), "event"_a)
      .def("metric", context_method(metric), "name"_a, "value"_a, "aggregate"_a = nb::none())
      .def("series", context_method(series), "name"_a, "value"_a, "aggregate"_a = nb::none());
}

}  // namespace conatus::python
