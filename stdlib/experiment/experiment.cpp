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
  if (name.name == "least") return Aggregate::min;
  if (name.name == "most") return Aggregate::max;
  const auto* const found = std::ranges::find(aggregate_names, name.name);
  if (found == aggregate_names.end()) {
    throw Error(fmt::format("Aggregate needs one of {}, but got {}",
                            fmt::join(aggregate_names, ", "), name.name));
  }
  return static_cast<Aggregate>(found - aggregate_names.begin());
}

std::string metric_name(View name) {
  const bool is_plain =
      name.kind() == View::Kind::string ||
      (!name.atom().empty() && name.space() == "default" && name.annotations().size() == 0);
  return is_plain ? std::string(name.text()) : name.to_string();
}

void metric(Context& caller, View name, double value, const std::optional<Atom>& aggregate) {
  const std::string text = metric_name(name);
  if (aggregate) return caller.metric(text, value, aggregate_named(*aggregate));
  caller.metric(text, value);
}

void series(Context& caller, View name, double value, const std::optional<Atom>& aggregate) {
  const std::string text = metric_name(name);
  caller.series(text, value, aggregate ? std::optional(aggregate_named(*aggregate)) : std::nullopt);
}

void record(Context& caller, const Value& row) { caller.record(row); }

}  // namespace

void install(Library& library) {
  library.action("conatus.parameter(+Name, ?Value)", parameter, R"(
      Gives the Value of the parameter Name, which the project must declare.
      > // The project has `parameters: guests = 12;`
      > conatus.parameter(guests, N); .print(N)
      12)",
                 Touches::reads);
  library.action("conatus.setting(+Name, +Default, ?Value)", setting, R"(
      Gives the Value of the parameter Name. If the project does not declare it, Value is Default.
      > conatus.setting(patience, 30, Seconds); .print(Seconds)
      30)",
                 Touches::reads);
  library.action("conatus.metric(+Name, +Value[, +Aggregate])", metric, R"(
      Reports a result of the run.
      - With no Aggregate, only one agent may report it, and its last Value counts.
      - With an Aggregate, every Value from every agent is combined. Aggregate is `sum`, `mean`,
        `min` (or `least`), `max` (or `most`), `count` or `last`.
      > Served = 12; conatus.metric(served, Served); .print("reported ", Served)
      reported 12)",
                 Touches::local);
  library.action("conatus.series(+Name, +Value[, +Aggregate])", series, R"(
      Reports a result that changes over time.
      - The values of one moment make one point. They are combined as in conatus.metric.
      - The last point is also the metric of that name.
      > for (.range(Day, 1, 3)) { conatus.series(stock, 10 - Day); .wait(1000) }; .print("3 points")
      3 points)",
                 Touches::local);
  library.action("conatus.record(+Row)", record, R"(
      Adds a row to a table. The name of Row is the table's name, and each of its arguments is a
      field. The flag `--tables` writes the tables as CSV files.
      > conatus.record(census(age(34), town("Leeds"))); .print("recorded")
      recorded)",
                 Touches::local);
  library.action("conatus.trace(+Event)", trace, R"(
      Adds Event to the trace, which the flag `--trace` writes.
      > conatus.trace(served(ann, tea)); .print("traced")
      traced)",
                 Touches::local);
  library.action(
      "conatus.is_traced", [](const Context& caller) { return caller.is_traced(); }, R"(
      True if the run is being traced. Use it to avoid building an event that nobody will see.
      > if (conatus.is_traced) { conatus.trace(mood(calm)) } else { .print("not traced") }
      not traced)",
      Touches::local);
  library.function("conatus.seconds", [](const Context& caller) { return caller.now() / 1000; }, R"(
      The seconds since the start, on the run's clock.
      > .wait(1500); .print(conatus.seconds)
      1.5)");
}

}  // namespace conatus::experiment
