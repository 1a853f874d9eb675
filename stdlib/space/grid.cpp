#include "stdlib/space/grid.h"

namespace conatus::space {

Grid::Grid(const GridShape& shape, std::uint32_t capacity) : shape_(shape), capacity_(capacity) {
  shape.check();
  if (capacity == 0) throw Error("a cell's capacity must be at least 1");
  memory_.add(shape.cells() * Occupancy::bytes_per_cell);
  occupancy_ = Occupancy(shape.cells());
}

Cell Grid::place_of(Slot slot) const {
  const Cell cell = occupancy_.cell_of(slot);
  if (cell != none) return cell;
  throw Error(
      "this agent is not on the grid; grid.move_to or grid.move_to_free puts it there, once every "
      "agent waits, if there is room");
}

void Grid::move(Slot slot, Cell to) {
  if (const Cell from = occupancy_.cell_of(slot); from != none && !has_room(from)) --full_cells_;
  occupancy_.move(slot, to);
  if (to != none && !has_room(to)) ++full_cells_;
}

Grid::Moves Grid::commit(Members& members, data::RandomStream lots) {
  std::vector<Request> requests = requests_.take_last(members);
  for (std::size_t left = requests.size(); left > 1; --left)
    std::swap(requests[left - 1], requests[lots.draw_index(left)]);
  Moves moves;
  move_to_cells(requests, moves);
  move_to_free_cells(requests, lots, moves);
  for (const auto& [slot, from] : moves.made) members.mark_present(slot);
  std::ranges::sort(moves.refused);
  return moves;
}

// One that finds its cell full waits for it, so that a queue moves up whatever the order.
void Grid::move_to_cells(const std::vector<Request>& requests, Moves& moves) {
  absl::flat_hash_map<Cell, std::vector<Slot>> waiting;
  std::vector<const Request*> delayed;
  for (const Request& request : requests) {
    if (request.kind != Request::Kind::to_cell) continue;
    if (request.target == occupancy_.cell_of(request.slot)) continue;
    if (request.target != none && !has_room(request.target)) {
      waiting[request.target].push_back(request.slot);
      delayed.push_back(&request);
      continue;
    }
    for (auto [slot, to] = std::pair(request.slot, request.target);;) {
      const Cell from = occupancy_.cell_of(slot);
      move(slot, to);
      moves.made.emplace_back(slot, from);
      const auto next = waiting.find(from);
      if (next == waiting.end() || next->second.empty()) break;
      slot = next->second.front();
      to = from;
      next->second.erase(next->second.begin());
    }
  }
  for (const Request* request : delayed) {
    if (occupancy_.cell_of(request->slot) != request->target)
      moves.refused.push_back(request->slot);
  }
}

// Those that stay near go first, so that only the loop below changes which cells are free.
void Grid::move_to_free_cells(const std::vector<Request>& requests, data::RandomStream& lots,
                              Moves& moves) {
  const auto settle = [&](Slot slot, Cell to) {
    if (to == none) return moves.refused.push_back(slot);
    moves.made.emplace_back(slot, occupancy_.cell_of(slot));
    move(slot, to);
  };
  for (const auto& [slot, kind, radius] : requests) {
    if (kind == Request::Kind::to_free_near)
      settle(slot, draw_free_near(occupancy_.cell_of(slot), static_cast<int>(radius), lots));
  }
  // Cells are drawn until one is free. Once few are, they are drawn from a list of those.
  constexpr std::size_t most_draws = 16;
  std::vector<Cell> listed;
  for (const auto& [slot, kind, radius] : requests) {
    if (kind != Request::Kind::to_free) continue;
    const std::size_t free = shape_.cells() - full_cells_;
    if (listed.empty() && free * most_draws >= shape_.cells()) {
      Cell cell = none;
      while (cell == none || !has_room(cell))
        cell = static_cast<Cell>(lots.draw_index(shape_.cells()));
      settle(slot, cell);
    } else if (free == 0) {
      settle(slot, none);
    } else {
      if (listed.empty()) listed = free_cells();
      const Cell from = occupancy_.cell_of(slot);
      const bool opens_cell = from != none && !has_room(from);
      std::swap(listed[lots.draw_index(listed.size())], listed.back());
      settle(slot, listed.back());
      if (!has_room(listed.back())) listed.pop_back();
      if (opens_cell) listed.push_back(from);
    }
  }
}

std::vector<Cell> Grid::free_cells() const {
  std::vector<Cell> found;
  for (Cell cell = 0; cell < shape_.cells(); ++cell) {
    if (has_room(cell)) found.push_back(cell);
  }
  return found;
}

Cell Grid::draw_free_near(Cell centre, int radius, data::RandomStream& lots) const {
  if (centre == none) return none;
  std::uint64_t count = 0;
  shape_.for_each_near(centre, radius, [&](Cell cell) { count += has_room(cell) ? 1U : 0U; });
  if (count == 0) return none;
  std::uint64_t before = lots.draw_index(count);
  Cell chosen = none;
  shape_.for_each_near(centre, radius, [&](Cell cell) {
    if (has_room(cell) && before-- == 0) chosen = cell;
  });
  return chosen;
}

void Grid::archive(Archive& state, const Members& members) {
  std::vector<Cell> places(members.size());
  for (Slot slot = 0; slot < members.size(); ++slot) places[slot] = occupancy_.cell_of(slot);
  state(places);
  requests_.archive(state, members, [&](const Request& each) {
    if (each.kind == Request::Kind::to_cell)
      return each.target == none || each.target < shape_.cells();
    return each.kind == Request::Kind::to_free || each.target <= INT32_MAX;
  });
  if (!state.is_restoring()) return;
  state.require(places.size() == members.size());
  for (Slot slot = 0; slot < members.size(); ++slot) {
    if (places[slot] == none) continue;
    state.require(places[slot] < shape_.cells() && has_room(places[slot]));
    move(slot, places[slot]);
  }
}

}  // namespace conatus::space
