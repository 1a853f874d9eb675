#include "stdlib/experiment/experiment.h"

namespace conatus::experiment {
namespace {

Value parameter(const Context& caller, const Atom& name) { return caller.parameter(name.name); }

Value setting(const Context& caller, const Atom& name, const Value& usual) {
  try {
    return caller.parameter(name.name);
  } catch (const Error&) {
    return usual;
  }
}

void metric(Context& caller, const Value& name, double value) {
  caller.metric(name.kind() == Value::Kind::string ? name.text() : name.to_string(), value);
}

}  // namespace

void install(Library& library) {
  library.action("conatus.parameter(+Name, ?Value)", parameter,
                 "Value is that of a parameter that the project declares.", Touches::reads);
  library.action("conatus.setting(+Name, +Default, ?Value)", setting,
                 "Value is the parameter's, or Default if the project declares none of that name.",
                 Touches::reads);
  library.action("conatus.metric(+Name, +Value)", metric,
                 "Reports a result of the run. The last Value counts.", Touches::local);
  library.action(
      "conatus.trace(+Event)", [](Context& caller, const Value& event) { caller.trace(event); },
      "Adds Event to the trace.", Touches::local);
  library.action(
      "conatus.is_traced", [](const Context& caller) { return caller.is_traced(); },
      "Somebody receives trace events, so that one is worth building.", Touches::local);
  library.function(
      "conatus.seconds", [](const Context& caller) { return caller.now() / 1000; },
      "The seconds since the start, on the run's clock.");
}

}  // namespace conatus::experiment
