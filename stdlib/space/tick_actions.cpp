// ticks.start and its family.
#include <cmath>

#include "stdlib/data/arguments.h"
#include "stdlib/space/model.h"

namespace conatus::space {
namespace {

std::vector<Value> phases_of(const Value& given) {
  constexpr std::size_t most_phases = 10'000;
  std::vector<Value> phases;
  if (given.kind() == Value::Kind::number) {
    const std::size_t count = data::whole_in("Phases", given, 0, most_phases);
    while (phases.size() < count) phases.emplace_back(phases.size() + 1);
    return phases;
  }
  const auto is_atom = [](const Value& each) {
    return each.kind() == Value::Kind::literal && each.size() == 0;
  };
  if (given.kind() != Value::Kind::list || given.tail() != nullptr || given.size() > most_phases ||
      !std::ranges::all_of(given.items(), is_atom))
    data::refuse_field("Phases", "a list of up to 10000 atoms, or their number", given);
  return given.items();
}

void start_ticks(Model& model, const Context& caller, const Value& count,
                 const std::optional<Value>& phases, std::optional<double> period) {
  constexpr std::uint64_t most_ticks = 1'000'000'000'000;
  constexpr double usual_period = 1000;
  const double last =
      count.is("forever", 0)
          ? INFINITY
          : static_cast<double>(data::large_whole_in("Ticks", count, 0, most_ticks));
  std::vector<Value> all_phases = phases_of(phases.value_or(0));
  model.ticks().start(last, std::move(all_phases),
                      data::number_in("Milliseconds", period.value_or(usual_period), 0.001, 1e12),
                      caller.now());
}

void stop_ticks(Model& model) { model.ticks().stop(); }

double tick_number(Model& model, const Context& /*caller*/) { return model.ticks().number(); }

}  // namespace

void install_ticks(Library& library, ModelHandle model) {
  library.action("ticks.start(+Ticks[, +Phases[, +Milliseconds]])", with(model, start_ticks), R"(
      Runs that many Ticks, and then ends the run. Ticks may be `forever`. A tick lasts a second,
      unless you give Milliseconds.
      - First, every agent gets the events `+setup` and `+after_tick(0)`.
      - In each tick it gets `+tick(N)`, then `+phase(Name)` for each name in the list Phases, and
        then `+after_tick(N)`. If Phases is a number, the names go from 1 to that number.
      - At the end it gets `+finish`.
      - Each event comes once all agents have dealt with the one before, and their changes to the
        spaces have been made.
      > !start.
      > +!start <- ticks.start(1, [decide, move]).
      > +phase(Name) <- .print(Name, " at ", conatus.seconds, " s").
      decide at 1 s
      move at 1 s)");
  library.action("ticks.stop", with(model, stop_ticks), R"(
      Makes the present tick the last one.
      > !start.
      > +!start <- ticks.start(forever).
      > +after_tick(3) <- ticks.stop.
      > +finish <- .print("after ", ticks.number, " ticks").
      after 3 ticks)");
  library.function("ticks.number", with(model, tick_number), R"(
      The number of the latest tick, which is 0 before the first.
      > ticks.start(5); .wait(2500); .print(ticks.number)
      2)");
}

}  // namespace conatus::space
