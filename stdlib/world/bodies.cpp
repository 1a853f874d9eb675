#include "stdlib/world/bodies.h"

#include <fmt/format.h>

#include "stdlib/world/scene_archive.h"

namespace conatus::world {

Segment Bodies::way_of(const Actor& actor) const {
  const Point here = scene_->position(*actor.body);
  return {here, actor.leg ? actor.leg->to : here};
}

void Bodies::update(const Actor& actor) {
  if (!scene_->has_avoidance()) return;
  if (!actor.is_present) {
    last_search_ = {};
    return index_.remove(actor.body->number);
  }
  const auto [from, to] = way_of(actor);
  index_.put(actor.body->number, Box::of(from, to));
}

bool Bodies::is_in_way(const Actor& other, const Segment& way, double margin) const {
  return distance(way, way_of(other)) < (2 * scene_->settings.body_radius) + margin - slack;
}

Box Bodies::box_round(const Segment& way, double margin) const {
  return Box::of(way.from, way.to).grown((2 * scene_->settings.body_radius) + margin);
}

std::vector<Actor*> Bodies::in_way(const Actor& actor, const Segment& way) const {
  std::vector<Actor*> found;
  for (const std::size_t number : index_.all_in(box_round(way, 0))) {
    Actor* other = scene_->things[number].actor;
    if (other != &actor && is_in_way(*other, way, 0)) found.push_back(other);
  }
  return found;
}

bool Bodies::is_free(const Actor& actor, const Segment& way, double margin) const {
  return !index_.any_in(box_round(way, margin), [&](std::size_t number) {
    return number != actor.body->number && is_in_way(*scene_->things[number].actor, way, margin);
  });
}

Actor* Bodies::one_on(const Shape& shape) const {
  const double radius = scene_->settings.body_radius;
  for (const std::size_t number : index_.all_in(shape.bounds().grown(radius))) {
    Actor* other = scene_->things[number].actor;
    if (distance(shape, way_of(*other)) < radius) return other;
  }
  return nullptr;
}

// It tries the points of a sunflower's spiral, which lie evenly and ever further out.
Point Bodies::free_spot(const Actor& actor, Point wanted) {
  constexpr double golden_angle = 2.399963229728653;
  constexpr double elbow_room = 0.05;
  constexpr std::size_t spare_tries = 4000;
  const FloorPlan& plan = scene_->plan();
  if (!scene_->has_avoidance() || (plan.is_open(wanted) && is_free(actor, {wanted, wanted})))
    return wanted;
  if (last_search_.time != scene_->now() || !is_within(last_search_.wanted, wanted, 0))
    last_search_ = {wanted, scene_->now()};
  const Destination origin = {{{wanted}}, wanted, 0, 2};
  for (const bool must_see : {true, false}) {
    for (std::size_t& index = last_search_.tried;
         index < spare_tries + (20 * scene_->actors.size()); ++index) {
      const auto turn = static_cast<double>(index);
      const Point spot =
          ahead_of(wanted, turn * golden_angle, scene_->settings.body_radius * std::sqrt(turn / 2));
      if (is_free(actor, {spot, spot}, elbow_room) && plan.is_open(spot, 2 * elbow_room) &&
          (!must_see || plan.is_in_sight(wanted, spot)) && scene_->routes->connects(spot, origin))
        return spot;
    }
    last_search_.tried = 0;
  }
  throw Error(
      fmt::format("there is no room for {} near [{}, {}]", actor.name(), wanted.x, wanted.y));
}

void Bodies::archive(SceneArchive& state) {
  index_.archive(state.plain(), [&](std::size_t number) { return state.is_actor(number); });
  state(last_search_.wanted, last_search_.time, last_search_.tried);
}

}  // namespace conatus::world
