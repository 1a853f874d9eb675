#include "stdlib/space/spaces.h"

namespace conatus::space {

// Between commits it holds only what killed agents have left.
void Changes::archive(Archive& state, const Spaces& spaces) {
  state(on_grid, on_plane, links, gone);
  const Slot slots = spaces.members.size();
  for (const auto& [slot, cell] : on_grid)
    state.require(slot < slots && spaces.grid && cell < spaces.grid->shape().cells());
  for (const Plane::Move& each : on_plane)
    state.require(each.slot < slots && spaces.plane && spaces.plane->contains(each));
  for (const auto& [one, other] : links)
    state.require(std::max(one, other) < slots && spaces.network);
  for (const Slot slot : gone) state.require(slot < slots);
}

bool Spaces::has_requests() const {
  return published.has_requests() || layers.has_requests() || (grid && grid->has_requests()) ||
         (plane && plane->has_requests()) || (network && network->has_requests());
}

void Spaces::remove(Slot slot, Changes& changes) {
  if (grid && grid->occupancy().cell_of(slot) != none) {
    changes.on_grid.emplace_back(slot, grid->place_of(slot));
    grid->remove(slot);
  }
  if (plane && plane->find(slot)) {
    changes.on_plane.push_back({slot, plane->find(slot)});
    plane->remove(slot);
  }
  if (network && network->has(slot)) {
    network->for_each_near(slot, 1, [&](Slot other) { changes.links.emplace_back(slot, other); });
    network->remove(slot);
  }
  published.remove(slot);
  members.remove(slot);
  changes.gone.push_back(slot);
}

void Spaces::archive(Archive& state) {
  std::optional<std::pair<GridShape, std::uint32_t>> grid_form;
  std::optional<std::pair<Point, bool>> plane_form;
  bool has_network = network != nullptr;
  if (grid) grid_form = {grid->shape(), grid->capacity()};
  if (plane) plane_form = {plane->size(), plane->is_wrapped()};
  state(members, grid_form, plane_form, has_network);
  if (state.is_restoring()) {
    grid = grid_form ? std::make_unique<Grid>(grid_form->first, grid_form->second) : nullptr;
    plane = plane_form ? std::make_unique<Plane>(plane_form->first, plane_form->second) : nullptr;
    network = has_network ? std::make_unique<Network>(NetworkPlan()) : nullptr;
  }
  published.archive(state, members);
  if (grid) {
    grid->archive(state, members);
    layers.archive(state, grid->shape(), members);
  }
  if (plane) plane->archive(state, members);
  if (network) network->archive(state, members);
}

}  // namespace conatus::space
