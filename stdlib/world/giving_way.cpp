// How an actor steps aside for a walker.
#include <algorithm>
#include <numbers>

#include "stdlib/world/crowd.h"

namespace conatus::world {
namespace {

struct Sidestep {
  Point to;
  double merit = 0;
};

double distance_from(const Path& way, Point point) {
  double least = INFINITY;
  for (std::size_t index = 1; index < way.size(); ++index)
    least = std::min(least, distance(Segment{way[index - 1], way[index]}, point));
  return least;
}

// The best first: well off the way, or else at least further along it.
std::vector<Sidestep> sidesteps(Point here, const Path& way, double gap) {
  constexpr int directions = 12;
  const auto merit = [&](Point to) {
    return (4 * std::min(distance_from(way, to), gap)) + (0.5 * distance(way.front(), to)) -
           (0.55 * distance(here, to)) +
           (distance(way.front(), to) > distance(way.front(), here) + 0.2 ? 0.2 : 0);
  };
  std::vector<Sidestep> better;
  for (const double metres : {0.3, 0.6, 1.0}) {
    for (int turn = 0; turn < directions; ++turn) {
      const double angle = bearing(way[0], way[1]) + (2 * std::numbers::pi * turn / directions);
      const Point to = ahead_of(here, angle, metres);
      if (merit(to) > merit(here) + 0.05) better.push_back({to, merit(to)});
    }
  }
  std::ranges::stable_sort(better, std::greater(), &Sidestep::merit);
  return better;
}

}  // namespace

bool Crowd::ask_to_make_way(const Actor& asker, const Segment& leg, const Request& request) {
  bool will_move = false;
  for (Actor* other : bodies_->in_way(asker, leg)) will_move |= make_way(*other, request);
  return will_move;
}

bool Crowd::make_way(Actor& actor, const Request& request) {
  constexpr int most_depth = 3;
  constexpr double rest = 0.5;  // So that the other gets by before a walker comes back.
  State& own = state(actor);
  if (actor.is_seated) return false;
  if (own.is_walking && own.rank <= request.rank) return request.depth == 0;
  if (actor.leg) {
    if (!own.request || own.request->expires < scene_->now() || request.rank <= own.request->rank)
      own.request = request;
    return true;
  }
  const Point here = actor.body->position;
  std::optional<Point> taken;  // The best that somebody else is in the way of.
  for (const auto [to, merit] :
       sidesteps(here, request.way, (2 * scene_->settings.body_radius) + 0.1)) {
    if (!may_stand_at(actor, to) || !scene_->plan().is_clear(here, to)) continue;
    if (bodies_->is_free(actor, {here, to})) {
      own.outranked = scene_->now();
      begin_leg(actor, to, own.is_walking ? rest : 0);
      return true;
    }
    if (!taken && distance(request.way.front(), to) > distance(request.way.front(), here))
      taken = to;
  }
  return taken && request.depth < most_depth &&
         ask_to_make_way(actor, {here, *taken},
                         {{here, *taken}, request.rank, request.depth + 1, request.expires});
}

// One who is busy where it walked to stays within reach of that.
bool Crowd::may_stand_at(Actor& actor, Point point) {
  const State& own = state(actor);
  const bool is_busy = actor.activity || actor.resource != nullptr || actor.place != nullptr ||
                       own.arrived >= scene_->now();
  return scene_->plan().is_open(point) &&
         (own.is_walking || !is_busy || !own.post ||
          scene_->routes->is_within(point, *own.post, own.post->enough));
}

}  // namespace conatus::world
