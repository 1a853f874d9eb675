#include "stdlib/floor/floor_plan.h"

namespace conatus::world {
namespace {

// Touching counts as blocked, so that nothing slips between two barriers that meet.
constexpr double touching = 1e-6;

}  // namespace

std::size_t FloorPlan::add(Barrier barrier) {
  put(++last_number_, std::move(barrier));
  return last_number_;
}

void FloorPlan::put(std::size_t number, Barrier barrier) {
  const Box box = barrier.shape.bounds().grown(touching);
  if (barrier.stops_walking) solid_.put(number, box.grown(radius_));
  if (barrier.stops_sight) opaque_.put(number, box);
  barriers_.emplace(number, std::move(barrier));
}

Barrier FloorPlan::remove(std::size_t number) {
  solid_.remove(number);
  opaque_.remove(number);
  return std::move(barriers_.extract(number).mapped());
}

std::optional<Box> FloorPlan::bounds() const {
  std::optional<Box> all;
  for (const auto& [number, barrier] : barriers_) {
    const Box own = barrier.shape.bounds();
    if (barrier.stops_walking) all = all.value_or(own).joined(own);
  }
  return all;
}

std::vector<const Shape*> FloorPlan::solids_in(const Box& box) const {
  std::vector<const Shape*> found;
  std::ranges::transform(solid_.all_in(box), std::back_inserter(found),
                         [&](std::size_t number) { return &barriers_.at(number).shape; });
  return found;
}

bool FloorPlan::is_open(Point point, double margin) const {
  const double needed = std::max(radius_ + margin, touching);
  return (!room_ || room_->grown(-radius_ - margin).holds(point)) &&
         !solid_.any_in(Box{point, point}.grown(margin), [&](std::size_t number) {
           return distance(barriers_.at(number).shape, point) < needed;
         });
}

bool FloorPlan::is_clear(Point from, Point to) const {
  return solid_.empty() || !solid_.any_along({from, to}, [&](std::size_t number) {
    const Shape& shape = barriers_.at(number).shape;
    const double gap = distance(shape, Segment{from, to});
    return gap < std::max(radius_, touching) && gap < distance(shape, from) - slack;
  });
}

bool FloorPlan::is_in_sight(Point from, Point to) const {
  return opaque_.empty() || !opaque_.any_along({from, to}, [&](std::size_t number) {
    const Shape& shape = barriers_.at(number).shape;
    return distance(shape, Segment{from, to}) < touching && distance(shape, from) >= touching &&
           distance(shape, to) >= touching;
  });
}

// No number is used twice, so a barrier that is still there needs nothing.
bool FloorPlan::archive(Archive& state) {
  state(last_number_);
  if (!state.is_restoring()) {
    state(barriers_);
    return false;
  }
  std::map<std::size_t, Barrier> saved;
  state(saved);
  std::vector<std::size_t> gone;
  for (const auto& [number, barrier] : barriers_) {
    if (saved.erase(number) == 0) gone.push_back(number);
  }
  for (const std::size_t number : gone) remove(number);
  for (auto& [number, barrier] : saved) {
    state.require(number <= last_number_ && !barrier.shape.corners.empty() &&
                  barrier.shape.radius >= 0 && barrier.shape.radius <= farthest);
    put(number, std::move(barrier));
  }
  return !gone.empty() || !saved.empty();
}

}  // namespace conatus::world
