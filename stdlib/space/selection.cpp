#include "stdlib/space/selection.h"

#include <cmath>

#include "stdlib/data/arguments.h"

namespace conatus::space {
namespace {

int coordinate_of(View term) {
  const std::optional<int> number = detail::convert<int>(term);
  if (!number) data::refuse_field("a cell", "whole numbers", term.to_value());
  return *number;
}

}  // namespace

Selection selection_of(View whom, const Spaces& spaces, const ServiceHost& host) {
  using enum Selection::Kind;
  std::string_view name = whom.atom();
  std::size_t arity = 0;
  if (name.empty() && whom.kind() == View::Kind::literal) {
    name = whom.text();
    arity = whom.size();
  }
  const auto reach = [&](const char* field) {
    return arity == 0
               ? 1
               : static_cast<double>(data::whole_in(field, whom[0].to_value(), 1, 1'000'000));
  };
  if ((name == "adjacent" && arity <= 1) || (name == "here" && arity == 0)) {
    static_cast<void>(spaces.the_grid());
    return name == "here" ? Selection{here} : Selection{adjacent, none, reach("Radius")};
  }
  if (name == "linked" && arity <= 1) {
    static_cast<void>(spaces.the_network());
    return {linked, none, reach("Hops")};
  }
  if (name == "within" && arity == 1) {
    static_cast<void>(spaces.the_plane());
    return {within, none, data::number_in("Distance", whom[0].to_value(), 0, INFINITY)};
  }
  if (name == "all" && arity == 0) return {all};
  if (name == "agent" && arity == 1) return {agent, slot_named(whom[0], spaces, host)};
  if (name == "cell" && arity == 2) {
    const int x = coordinate_of(whom[0]);
    return {cell, spaces.the_grid().shape().find(x, coordinate_of(whom[1]))};
  }
  data::refuse_field("Whom",
                     "adjacent, adjacent(Radius), here, cell(X, Y), within(Distance), linked, "
                     "linked(Hops), agent(Name) or all",
                     whom.to_value());
}

Slot slot_named(View agent, const Spaces& spaces, const ServiceHost& host) {
  if (agent.kind() != View::Kind::string &&
      (agent.kind() != View::Kind::literal || agent.size() > 0))
    data::refuse_field("Agent", "an agent's name", agent.to_value());
  const std::optional<std::uint64_t> number = host.find_agent(agent.text());
  return number ? spaces.members.slot_of(*number) : none;
}

std::size_t steps_to_search(const Selection& selection, const Spaces& spaces) {
  constexpr std::size_t cells_per_step = 8;
  if (selection.kind != Selection::Kind::adjacent) return 1;
  const std::uint64_t side = (2 * static_cast<std::uint64_t>(selection.steps())) + 1;
  const auto cells = std::min<std::uint64_t>(side * side, spaces.grid->shape().cells());
  return static_cast<std::size_t>(cells / cells_per_step);
}

}  // namespace conatus::space
