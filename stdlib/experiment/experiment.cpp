#include "stdlib/experiment/experiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace conatus::experiment {
namespace {

Value parameter(const Context& caller, const Atom& name) { return caller.parameter(name.name); }

View setting(const Context& caller, Builder& make, const Atom& name, View usual) {
  return caller.has_parameter(name.name) ? make.term(caller.parameter(name.name)) : usual;
}

void trace(Context& caller, View event) {
  if (caller.is_traced()) caller.trace(event.to_value());
}

Aggregate aggregate_named(const Atom& name) {
  const auto* const found = std::ranges::find(aggregate_names, name.name);
  if (found == aggregate_names.end()) {
    throw Error(fmt::format("Aggregate needs one of {}, but got {}",
                            fmt::join(aggregate_names, ", "), name.name));
  }
  return static_cast<Aggregate>(found - aggregate_names.begin());
}

void metric(Context& caller, View name, double value, const std::optional<Atom>& aggregate) {
  const std::string text =
      name.kind() == View::Kind::string ? std::string(name.text()) : name.to_string();
  if (aggregate) return caller.metric(text, value, aggregate_named(*aggregate));
  caller.metric(text, value);
}

}  // namespace

void install(Library& library) {
  library.action("conatus.parameter(+Name, ?Value)", parameter, R"(
      Value is that of a parameter that the project declares.
      > // The project has `parameters: guests = 12;`
      > conatus.parameter(guests, N); .print(N)
      12)",
                 Touches::reads);
  library.action("conatus.setting(+Name, +Default, ?Value)", setting, R"(
      Value is the parameter's, or Default if the project declares none of that name.
      > conatus.setting(patience, 30, Seconds); .print(Seconds)
      30)",
                 Touches::reads);
  library.action("conatus.metric(+Name, +Value[, +Aggregate])", metric, R"(
      Reports a result of the run. The last Value counts, and only one agent may set it. With an
      Aggregate (sum, mean, min, max, count or last), every Value from every agent counts.
      > Served = 12; conatus.metric(served, Served); .print("reported ", Served)
      reported 12)",
                 Touches::local);
  library.action("conatus.trace(+Event)", trace, R"(
      Adds Event to the trace.
      > conatus.trace(served(ann, tea)); .print("traced")
      traced)",
                 Touches::local);
  library.action(
      "conatus.is_traced", [](const Context& caller) { return caller.is_traced(); }, R"(
      Somebody receives trace events, so that one is worth building.
      > if (conatus.is_traced) { conatus.trace(mood(calm)) } else { .print("not traced") }
      not traced)",
      Touches::local);
  library.function("conatus.seconds", [](const Context& caller) { return caller.now() / 1000; }, R"(
      The seconds since the start, on the run's clock.
      > .wait(1500); .print(conatus.seconds)
      1.5)");
}

}  // namespace conatus::experiment
