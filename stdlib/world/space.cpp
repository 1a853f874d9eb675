#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

// How far from a thing a body stops. The mesh keeps it nearly that far off anyway.
constexpr double usual_gap = 0.2;

const Thing& outermost(const Thing& thing) {
  const Thing* whole = &thing;
  while (whole->container != nullptr) whole = whole->container;
  return *whole;
}

Destination beside(const Scene& scene, Shape shape, Point middle) {
  const Settings& settings = scene.settings;
  const double wanted = settings.body_radius + usual_gap;
  return {std::move(shape), middle, wanted,
          std::max(wanted, settings.body_radius + settings.reach)};
}

bool is_point(const Scene& scene, const Destination& place) {
  return !scene.has_avoidance() && place.wanted == 0;
}

}  // namespace

bool is_close(const Scene& scene, Point one, Point other, double metres) {
  return is_within(one, other, metres) && scene.plan().is_in_sight(one, other);
}

bool is_noisy(const Scene& scene, const Actor& actor) {
  constexpr double earshot = 20;  // In a building.
  const Settings& settings = scene.settings;
  const Point here = scene.position(*actor.body);
  double noise = 0;
  for (const Actor& other : scene.actors) {
    if (!other.is_present || (!scene.walls.empty() && other.room != actor.room)) continue;
    const Point there = scene.position(*other.body);
    if (!scene.walls.empty() && !is_close(scene, here, there, earshot)) continue;
    const bool is_neighbour = &other != &actor && is_within(here, there, settings.talking_distance);
    noise += 1 + (is_neighbour ? settings.noise_per_neighbour : 0);
    if (noise >= settings.noise_limit) return true;
  }
  return false;
}

const Room* room_at(const Scene& scene, Point point) {
  // Of rooms that overlap, such as a bay in a ward, the later one counts.
  std::optional<std::size_t> last;
  for (const std::size_t number : scene.room_index.all_in({point, point})) {
    if (distance(scene.rooms[number].shape, point) == 0) last = std::max(last.value_or(0), number);
  }
  return last ? &scene.rooms[*last] : nullptr;
}

Destination destination_of(const Scene& scene, Point point) {
  return {{{point}}, point, 0, scene.settings.body_radius + scene.settings.reach};
}

Destination destination_of(const Scene& scene, const Thing& thing) {
  const Thing& whole = outermost(thing);
  if (whole.footprint) return beside(scene, whole.footprint->shape, whole.position);
  const Point middle = scene.position(whole);
  if (!scene.has_avoidance() || whole.kind->is_a("place")) return destination_of(scene, middle);
  if (whole.actor == nullptr) return beside(scene, {{middle}}, middle);
  const Thing* seat = whole.actor->place;
  return seat != nullptr && seat->footprint && is_within(seat->position, middle, 0)
             ? destination_of(scene, *seat)
             : beside(scene, {{middle}, scene.settings.body_radius}, middle);
}

Destination destination_of(const Scene& scene, View term) {
  return term.kind() == Value::Kind::list ? destination_of(scene, scene.position(term))
                                          : destination_of(scene, scene.thing(term));
}

bool is_in_reach(const Scene& scene, const Actor& actor, const Thing& thing) {
  const Destination place = destination_of(scene, thing);
  return scene.routes->is_within(scene.position(*actor.body), place, place.enough);
}

std::optional<Path> find_route(const Scene& scene, Point from, const Destination& to) {
  return is_point(scene, to) ? scene.routes->find(from, to.middle) : scene.routes->find(from, to);
}

double route_length(const Scene& scene, Point from, const Destination& to) {
  if (is_point(scene, to) && scene.plan().is_empty() && !scene.plan().room())
    return distance(from, to.middle);
  const std::optional<Path> route = find_route(scene, from, to);
  return route ? length(*route) : INFINITY;
}

bool can_get_to(const Scene& scene, Point from, const Thing& thing) {
  const Destination place = destination_of(scene, thing);
  return (!is_point(scene, place) || scene.plan().is_open(place.middle)) &&
         scene.routes->connects(from, place);
}

// What is just behind a wall may be a long search away, so it looks in ever wider circles.
std::vector<Thing*> nearest_by_route(const Scene& scene, const SpatialIndex& things,
                                     const Destination& origin, std::size_t count,
                                     absl::FunctionRef<bool(Thing&)> is_wanted,
                                     absl::FunctionRef<double(const Thing&)> metres) {
  constexpr double far_enough = 48;
  std::multimap<double, Thing*> found;
  std::set<std::size_t> tried;
  bool has_more = true;
  const auto longest_needed = [&] {
    return found.size() < count
               ? INFINITY
               : std::next(found.begin(), static_cast<std::ptrdiff_t>(count) - 1)->first;
  };
  for (double range = far_enough / 4; has_more; range *= 2) {
    const bool is_last = range > farthest;
    const auto is_in_range = scene.routes->within_walk(origin, range);
    has_more = false;
    things.search_from(origin.middle, [&](std::size_t number) {
      Thing& thing = *scene.named(scene.things[number].name);
      const Destination place = destination_of(scene, thing);
      const double least = std::min(distance(place.shape, origin.middle) - place.enough,
                                    distance(origin.shape, place.middle) - origin.enough);
      if (least >= longest_needed()) return true;
      if (least > range && !is_last) return has_more = true;
      if (tried.contains(number)) return false;
      if (!is_last && !is_in_range(place)) {
        has_more = true;
        return false;
      }
      tried.insert(number);
      if (is_wanted(thing)) found.emplace(metres(thing), &thing);
      return false;
    });
    if (longest_needed() <= range || (!found.empty() && range >= far_enough)) break;
  }
  std::vector<Thing*> nearest;
  for (const auto& [length, thing] : found) {
    if (nearest.size() < count) nearest.push_back(thing);
  }
  return nearest;
}

}  // namespace conatus::world
