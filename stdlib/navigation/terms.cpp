#include "stdlib/navigation/terms.h"

#include <fmt/format.h>

#include <algorithm>

#include "stdlib/data/arguments.h"

namespace conatus::navigation {
namespace {

double as_coordinate(std::string_view name, std::string_view field, const Value& term) {
  return data::number_in(fmt::format("{} in {}", name, field), term, -largest_coordinate,
                         largest_coordinate);
}

Point as_point(std::string_view field, const Value& term) {
  const std::vector<Value>& parts = data::items_of(field, term, 2, "[X, Y]");
  return {as_coordinate("X", field, parts[0]), as_coordinate("Y", field, parts[1])};
}

Disc as_disc(const Value& term, const Settings& settings) {
  if (term.is("person", 1)) return {as_point("a person", term[0]), settings.person_radius};
  if (!term.is("disc", 2))
    data::refuse_field("an obstacle", "disc([X, Y], Radius) or person([X, Y])", term);
  return {as_point("a disc", term[0]),
          data::number_in("Radius in a disc", term[1], 0, largest_coordinate)};
}

}  // namespace

std::shared_ptr<const Clone> as_clone(const Value& term) {
  std::shared_ptr<Clone> clone = term.object<Clone>();
  if (!clone) data::refuse_field("Clone", "a clone, such as navigation.load gives", term);
  return clone;
}

Pose as_pose(std::string_view field, const Value& term) {
  const std::vector<Value>& parts = data::items_of(field, term, 3, "[X, Y, Heading]");
  return {{as_coordinate("X", field, parts[0]), as_coordinate("Y", field, parts[1])},
          as_coordinate("Heading", field, parts[2])};
}

std::vector<Disc> as_obstacles(const Value& term, const Settings& settings) {
  if (term.kind() != Value::Kind::list || term.tail() != nullptr)
    data::refuse_field("Obstacles", "a list", term);
  std::vector<Disc> discs;
  for (const Value& each : term.items()) discs.push_back(as_disc(each, settings));
  return discs;
}

Memory as_memory(const Value& term) {
  if (term.is("start", 0)) return {};
  if (!term.is("memory", 6))
    data::refuse_field("Memory", "start, or the memory from the step before", term);
  const auto action = [&](std::size_t place) {
    return static_cast<Action>(
        data::whole_in("Memory", term[place], 0, static_cast<std::size_t>(Action::none)));
  };
  const auto count = [&](std::size_t place) {
    return data::whole_in("Memory", term[place], 0, 1'000'000);
  };
  return {action(0), as_point("Memory", term[1]), count(2), count(3), count(4), action(5)};
}

Value term_of(const Pose& pose) {
  return Value::list({pose.position.x, pose.position.y, pose.heading});
}

// A plain term, not an object, so that agents on different threads share nothing.
Value term_of(const Memory& memory) {
  return literal("memory", static_cast<int>(memory.previous),
                 Value::list({memory.anchor.x, memory.anchor.y}), memory.idle_steps,
                 memory.escape_steps, memory.detour_steps, static_cast<int>(memory.detour_turn));
}

Value report_on(std::span<const Run> runs) {
  const auto count = [&](const char* name, const auto& holds) {
    return literal(name, std::ranges::count_if(runs, holds));
  };
  return Value::list({
      literal("runs", runs.size()),
      count("arrived", &Run::has_arrived),
      count("intruded", &Run::has_intruded),
      count("arrived_politely",
            [](const Run& run) { return run.has_arrived && !run.has_intruded; }),
      count("collided", &Run::has_collided),
  });
}

}  // namespace conatus::navigation
