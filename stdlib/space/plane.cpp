#include "stdlib/space/plane.h"

#include <fmt/format.h>

namespace conatus::space {

Plane::Plane(Point size, bool is_wrapped) : size_(size), is_wrapped_(is_wrapped) {
  constexpr double least = 1e-9;
  constexpr double most = 1e12;
  const auto fits = [](double side) { return side >= least && side <= most; };
  if (!fits(size.x) || !fits(size.y)) {
    throw Error(fmt::format("a plane has sides from {:g} to {:g}, but this is {} by {}", least,
                            most, size.x, size.y));
  }
}

Point Plane::place_of(Slot slot) const {
  if (const std::optional<Point> point = find(slot)) return *point;
  throw Error(
      "this agent is not on the plane; plane.move_to puts it there, once every agent waits");
}

std::pair<int, int> Plane::span_of(double centre, double radius, double side, int count) const {
  // So that rounding cannot leave out an agent on the border of a cell.
  constexpr double margin = 1e-6;
  if (radius >= side) return {0, count - 1};
  const auto first = static_cast<int>(std::floor(((centre - radius) / side * count) - margin));
  const auto last = static_cast<int>(std::floor(((centre + radius) / side * count) + margin));
  if (!is_wrapped_) return {std::max(first, 0), std::min(last, count - 1)};
  return last - first + 1 >= count ? std::pair(0, count - 1)
                                   : std::pair(first + count, last + count);
}

Slot Plane::nearest_to(Slot slot) const {
  const Point centre = place_of(slot);
  std::pair<double, Slot> best = {INFINITY, none};
  for (double radius = size_.x / columns_; population_ > 1 && best.second == none; radius *= 2) {
    for_each_within(centre, radius, [&](Slot other, double distance) {
      if (other != slot) best = std::min(best, {distance, other});
    });
  }
  return best.second;
}

void Plane::request(Move move) {
  const auto inside = [&](double place, double side) {
    if (!std::isfinite(place)) throw Error(fmt::format("cannot move to {}", place));
    if (!is_wrapped_) return std::clamp(place, 0.0, side);
    const double rest = std::fmod(place, side);
    if (rest >= 0) return rest + 0;  // Never -0.
    return rest + side < side ? rest + side : 0;
  };
  if (move.place) move.place = {inside(move.place->x, size_.x), inside(move.place->y, size_.y)};
  requests_.add(move);
}

std::vector<Plane::Move> Plane::commit(Members& members) {
  std::vector<Move> origins;
  for (const Move& each : requests_.take_last(members)) {
    if (each.place == find(each.slot)) continue;
    origins.push_back({each.slot, find(each.slot)});
    members.mark_present(each.slot);
    move(each);
  }
  fit_index();
  return origins;
}

Cell Plane::cell_at(Point point) const {
  const int column = std::min(static_cast<int>(point.x / size_.x * columns_), columns_ - 1);
  const int row = std::min(static_cast<int>(point.y / size_.y * rows_), rows_ - 1);
  return static_cast<Cell>((row * columns_) + column);
}

void Plane::move(const Move& move) {
  if (find(move.slot)) --population_;
  index_.move(move.slot, move.place ? cell_at(*move.place) : none);
  if (!move.place) return;
  ++population_;
  if (move.slot >= points_.size()) points_.resize(std::size_t{move.slot} + 1);
  points_[move.slot] = *move.place;
}

// About one agent to a cell.
void Plane::fit_index() {
  if (population_ <= 2 * indexed_for_ && 4 * (population_ + 1) >= indexed_for_) return;
  indexed_for_ = std::max<std::size_t>(population_, 1);
  const auto cells = static_cast<double>(indexed_for_);
  columns_ = static_cast<int>(std::clamp(std::sqrt(cells * size_.x / size_.y), 1.0, cells));
  rows_ = static_cast<int>(cells / columns_);
  Occupancy fitted(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_));
  for (Slot slot = 0; slot < points_.size(); ++slot) {
    if (index_.cell_of(slot) != none) fitted.move(slot, cell_at(points_[slot]));
  }
  index_ = std::move(fitted);
}

bool Plane::contains(const Move& move) const {
  const Point point = move.place.value_or(Point());
  return point.x >= 0 && point.x <= size_.x && point.y >= 0 && point.y <= size_.y;
}

void Plane::archive(Archive& state, const Members& members) {
  std::vector<Move> places;
  places.reserve(points_.size());
  for (Slot slot = 0; slot < points_.size(); ++slot) places.push_back({slot, find(slot)});
  state(places);
  requests_.archive(state, members, [&](const Move& each) { return contains(each); });
  if (!state.is_restoring()) return;
  for (const Move& each : places) {
    state.require(each.slot < members.size() && contains(each));
    move(each);
  }
  fit_index();
}

}  // namespace conatus::space
