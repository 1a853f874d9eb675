#include "stdlib/space/watches.h"

namespace conatus::space {
namespace {

// One that has no place yet is told when it gets one.
bool has_neighbours_to_watch(const Watches::Watch& watch, const Spaces& spaces) {
  using enum Selection::Kind;
  if (watch.kind == within) return spaces.plane && spaces.plane->find(watch.slot);
  if (watch.kind == linked) return spaces.network && spaces.network->has(watch.slot);
  return watch.kind != all && spaces.grid && spaces.grid->occupancy().cell_of(watch.slot) != none;
}

}  // namespace

void Watches::set(const Watch& watch) {
  using enum Selection::Kind;
  if (watch.slot >= watches_.size()) watches_.resize(std::size_t{watch.slot} + 1);
  if (std::exchange(watches_[watch.slot], watch).kind != all) --count_;
  if (watch.kind == all) return;
  ++count_;
  if (watch.kind != linked) {
    double& widest = watch.kind == within ? widest_on_plane_ : widest_on_grid_;
    widest = std::max(widest, watch.reach);
  }
  if (watch.key == none) {
    is_every_key_watched_ = true;
  } else {
    if (watch.key >= is_key_watched_.size()) is_key_watched_.resize(std::size_t{watch.key} + 1);
    is_key_watched_[watch.key] = true;
  }
}

std::vector<Slot> Watches::commit(const Changes& changes, const Spaces& spaces) {
  for (const Watch& watch : requests_.take_last(spaces.members)) {
    set(watch);
    if (has_neighbours_to_watch(watch, spaces)) marks_.add(watch.slot);
  }
  if (marks_.size() < count_) {
    watches_.resize(spaces.members.size());
    mark_movers(changes, spaces);
    mark_neighbours(changes, spaces);
  }
  return marks_.take();
}

void Watches::mark_if_watching(Slot slot, Selection::Kind kind, double distance, Label key) {
  const Watch& watch = watches_[slot];
  if (watch.kind == kind && distance <= watch.reach &&
      (key == none || watch.key == none || watch.key == key))
    marks_.add(slot);
}

// Being near is mutual, so the watchers are among those near the change.
void Watches::mark_around(Cell cell, Slot cause, Label key, const Grid& grid) {
  if (cell == none || widest_on_grid_ < 0) return;
  grid.occupancy().for_each(cell, [&](Slot slot) {
    if (slot != cause) mark_if_watching(slot, Selection::Kind::here, 0, key);
  });
  const auto radius = static_cast<int>(widest_on_grid_);
  grid.shape().for_each_near(cell, radius, [&](Cell near) {
    grid.occupancy().for_each(near, [&](Slot slot) {
      mark_if_watching(slot, Selection::Kind::adjacent,
                       radius > 1 ? grid.shape().distance(cell, near) : 1, key);
    });
  });
}

void Watches::mark_around(Point point, Slot cause, Label key, const Plane& plane) {
  if (widest_on_plane_ < 0) return;
  plane.for_each_within(point, widest_on_plane_, [&](Slot slot, double distance) {
    if (slot != cause) mark_if_watching(slot, Selection::Kind::within, distance, key);
  });
}

// One that has left its space is not told, since it has no neighbours to look at.
void Watches::mark_movers(const Changes& changes, const Spaces& spaces) {
  using enum Selection::Kind;
  for (const auto& [slot, from] : changes.on_grid) {
    if (spaces.grid->occupancy().cell_of(slot) == none) continue;
    mark_if_watching(slot, here, 0, none);
    mark_if_watching(slot, adjacent, 0, none);
  }
  for (const auto& [slot, from] : changes.on_plane) {
    if (spaces.plane->find(slot)) mark_if_watching(slot, within, 0, none);
  }
  for (const auto& [one, other] : changes.links) {
    mark_if_watching(one, linked, 0, none);
    mark_if_watching(other, linked, 0, none);
  }
}

void Watches::mark_neighbours(const Changes& changes, const Spaces& spaces) {
  const auto mark_near = [&](Slot slot, Label key, bool on_grid, bool on_plane) {
    if (on_grid) mark_around(spaces.grid->occupancy().cell_of(slot), slot, key, *spaces.grid);
    if (const std::optional<Point> point = on_plane ? spaces.plane->find(slot) : std::nullopt)
      mark_around(*point, slot, key, *spaces.plane);
  };
  for (const auto& [slot, from] : changes.on_grid) {
    mark_around(from, slot, none, *spaces.grid);
    mark_near(slot, none, true, false);
  }
  for (const auto& [slot, from] : changes.on_plane) {
    if (from) mark_around(*from, slot, none, *spaces.plane);
    mark_near(slot, none, false, true);
  }
  for (const Published::Change& change : changes.values) {
    if (!is_every_key_watched_ &&
        (change.key >= is_key_watched_.size() || !is_key_watched_[change.key]))
      continue;
    mark_near(change.slot, change.key, spaces.grid != nullptr, spaces.plane != nullptr);
    if (!spaces.network || !spaces.network->has(change.slot)) continue;
    spaces.network->for_each_near(change.slot, 1, [&](Slot slot) {
      mark_if_watching(slot, Selection::Kind::linked, 0, change.key);
    });
  }
}

void Watches::archive(Archive& state, const Members& members) {
  const auto is_sound = [&](const Watch& watch) {
    const bool is_on_plane = watch.kind == Selection::Kind::within;
    return watch.slot < members.size() && watch.reach >= 0 &&
           (is_on_plane || watch.reach <= INT32_MAX);
  };
  std::vector<Watch> all;
  std::ranges::copy_if(watches_, std::back_inserter(all),
                       [](const Watch& watch) { return watch.kind != Selection::Kind::all; });
  state(all);
  requests_.archive(state, members, is_sound);
  if (!state.is_restoring()) return;
  for (const Watch& watch : all) {
    state.require(is_sound(watch));
    set(watch);
  }
}

}  // namespace conatus::space
