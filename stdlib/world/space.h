// How the things of a scene lie to each other.
#pragma once

#include <optional>
#include <vector>

#include "stdlib/world/scene.h"

namespace conatus::world {

// Within that distance, and with no wall between.
[[nodiscard]] bool is_close(const Scene& scene, Point one, Point other, double metres);
[[nodiscard]] bool is_noisy(const Scene& scene, const Actor& actor);
// Null if it is in none.
[[nodiscard]] const Room* room_at(const Scene& scene, Point point);

// Where an actor has to be to handle the thing, or what holds it.
[[nodiscard]] Destination destination_of(const Scene& scene, const Thing& thing);
// Of an object, or of [X, Y]. Throws Error if it is neither.
[[nodiscard]] Destination destination_of(const Scene& scene, View term);
[[nodiscard]] Destination destination_of(const Scene& scene, Point point);
[[nodiscard]] bool is_in_reach(const Scene& scene, const Actor& actor, const Thing& thing);

// With both ends. Nothing if there is no way.
[[nodiscard]] std::optional<Path> find_route(const Scene& scene, Point from, const Destination& to);
// Infinite if there is no way.
[[nodiscard]] double route_length(const Scene& scene, Point from, const Destination& to);
[[nodiscard]] bool can_get_to(const Scene& scene, Point from, const Thing& thing);

// Up to `count` of the things in the index, the nearest to `origin` by route first. `metres` gives
// that route's length. Once it has one, it looks no further than about 50 m.
[[nodiscard]] std::vector<Thing*> nearest_by_route(const Scene& scene, const SpatialIndex& things,
                                                   const Destination& origin, std::size_t count,
                                                   absl::FunctionRef<bool(Thing&)> is_wanted,
                                                   absl::FunctionRef<double(const Thing&)> metres);

}  // namespace conatus::world
