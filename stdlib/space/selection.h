// The agents that a query is about, such as adjacent(2) or linked.
#pragma once

#include "conatus/service.h"
#include "stdlib/space/spaces.h"

namespace conatus::space {

struct Selection {
  enum class Kind : std::uint8_t { all, agent, here, adjacent, cell, within, linked };

  Kind kind = Kind::all;
  std::uint32_t target = none;  // The slot of `agent`, or the `cell`.
  double reach = 0;             // In steps, distance or links.

  [[nodiscard]] int steps() const { return static_cast<int>(reach); }
};

// Throws Error, also if the space that it needs is missing.
[[nodiscard]] Selection selection_of(View whom, const Spaces& spaces, const ServiceHost& host);
// `none` if there is no such agent. Throws Error unless it is an atom or a string.
[[nodiscard]] Slot slot_named(View agent, const Spaces& spaces, const ServiceHost& host);

// In no certain order. Only `all`, `agent` and `cell` may include the caller.
void for_each_selected(const Selection& selection, Slot caller, const Spaces& spaces,
                       const auto& visit) {
  using enum Selection::Kind;
  const auto visit_other = [&](Slot slot) {
    if (slot != caller) visit(slot);
  };
  switch (selection.kind) {
    case all:
      for (Slot slot = 0; slot < spaces.members.size(); ++slot) {
        if (spaces.members.is_present(slot)) visit(slot);
      }
      return;
    case agent:
      return selection.target != none ? visit(selection.target) : void();
    case here:
      return spaces.grid->occupancy().for_each(spaces.grid->place_of(caller), visit_other);
    case adjacent:
      return spaces.grid->shape().for_each_near(
          spaces.grid->place_of(caller), selection.steps(),
          [&](Cell near) { spaces.grid->occupancy().for_each(near, visit); });
    case cell:
      return selection.target != none ? spaces.grid->occupancy().for_each(selection.target, visit)
                                      : void();
    case within:
      return spaces.plane->for_each_within(
          spaces.plane->place_of(caller), selection.reach,
          [&](Slot slot, double /*distance*/) { visit_other(slot); });
    case linked:
      spaces.network->require(caller);
      return spaces.network->for_each_near(caller, selection.steps(), visit);
  }
}

// What visiting them costs, at least, in the steps of Context::count_steps().
[[nodiscard]] std::size_t steps_to_search(const Selection& selection, const Spaces& spaces);

}  // namespace conatus::space
