#include "stdlib/world/crowd.h"

#include <numbers>

#include "stdlib/world/scene_archive.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

constexpr double degree = std::numbers::pi / 180;
// In metres.
constexpr double long_leg = 2;
constexpr double short_leg = 0.5;
constexpr double look_ahead_by = 1;
constexpr double elbow_room = 1;  // That a long leg needs on each side.
// In seconds.
constexpr double pause_between_tries = 0.25;
constexpr double patience_at_arrival = 1;
constexpr double patience_with_rank = 3;
constexpr double patience_in_all = 30;

Path way_on(Point here, const Path& ahead) {
  Path way = {here};
  way.insert(way.end(), ahead.rbegin(), ahead.rend());
  return way;
}

}  // namespace

Crowd::Crowd(const Rules& rules, Activities& activities, Bodies& bodies)
    : Rules(rules), activities_(&activities), bodies_(&bodies) {
  events_->declare("walker_arrives", this, &Crowd::on_arrival);
  events_->declare("leg_ends", this, &Crowd::on_leg_end);
}

void Crowd::set_out(Actor& walker) {
  State& own = state(walker);
  own = {.timer = own.timer, .rank = ++last_rank_};
}

void Crowd::stay_at(Actor& actor, const Destination& place) {
  end_leg(actor);
  senses_->show_position(actor);
  state(actor).post = place;
  state(actor).arrived = scene_->now();
}

void Crowd::start(Actor& walker) {
  stop(walker);
  State& own = state(walker);
  own.is_walking = true;
  own.started = own.progressed = own.outranked = scene_->now();
  own.least_left = INFINITY;
  // A walk that has only just begun has its route.
  const Path& route = walker.activity->route;
  const bool is_fresh = own.walked == 0 && is_within(route.front(), walker.body->position, 0);
  own.ahead = is_fresh ? Path(route.rbegin(), route.rend()) : Path();
  walk_on(walker);
}

void Crowd::stop(Actor& walker) {
  State& own = state(walker);
  if (std::exchange(own.is_walking, false)) own.walked += scene_->now() - own.started;
  end_leg(walker);
}

void Crowd::walk_on(Actor& walker) {
  State& own = state(walker);
  const Destination& place = walker.activity->destination;
  const Point here = walker.body->position;
  if (place.is_seat ? is_within(here, place.middle, slack)
                    : scene_->routes->is_within(here, place, place.wanted + 1e-6) &&
                          scene_->plan().is_open(here, -slack))
    return arrive(walker);
  if (const std::optional<Request> asked = std::exchange(own.request, std::nullopt);
      asked && asked->expires >= scene_->now() && make_way(walker, *asked) && walker.leg)
    return;
  if (!follow_route(walker, place))
    return activities_->end_walk(walker, literal("no_route", value_of(place.middle)));
  if (own.ahead.empty()) return arrive(walker);

  const double left = length(way_on(here, own.ahead));
  walker.activity->ends = scene_->now() + (left / walker.body->amount("speed"));
  if (left < own.least_left - 0.1) {
    own.least_left = left;
    own.progressed = scene_->now();
  }
  // It may be going to and fro in front of people.
  const bool is_stalled =
      scene_->now() - own.progressed > patience_at_arrival + (1 / walker.body->amount("speed"));
  if (is_stalled || !advance(walker)) wait_or_ask(walker, place);
}

// Leaves out the turns that it has passed, and finds a new route if it has strayed.
bool Crowd::follow_route(Actor& walker, const Destination& place) {
  const FloorPlan& plan = scene_->plan();
  const Point here = walker.body->position;
  Path& ahead = state(walker).ahead;
  if (place.is_seat && scene_->routes->is_within(here, place, place.enough)) {
    ahead = {place.middle};
    return true;
  }
  if (ahead.empty() || !plan.is_clear(here, ahead.back())) {
    const std::optional<Path> route = find_route(*scene_, here, place);
    if (!route) return false;
    ahead.assign(route->rbegin(), route->rend());
  }
  while (!ahead.empty() && (is_within(here, ahead.back(), 1e-6) ||
                            (ahead.size() > 1 && plan.is_clear(here, ahead.rbegin()[1]))))
    ahead.pop_back();
  return true;
}

bool Crowd::try_leg(Actor& walker, double angle, double metres, double look_ahead) {
  const Point here = walker.body->position;
  const Point to = ahead_of(here, angle, metres);
  if (!bodies_->is_free(walker, {here, ahead_of(here, angle, look_ahead)}) ||
      !scene_->plan().is_open(to) || !scene_->plan().is_clear(here, to))
    return false;
  begin_leg(walker, to);
  return true;
}

bool Crowd::advance(Actor& walker) {
  State& own = state(walker);
  const Point here = walker.body->position;
  const Point turn = own.ahead.back();
  const double left = distance(here, turn);
  const auto toward = [&](double metres) {
    return metres >= left ? turn : between(here, turn, metres / left);
  };
  const auto try_straight = [&](double metres, double look_ahead, double margin) {
    const bool is_free = bodies_->is_free(walker, {here, toward(look_ahead)}, margin);
    if (is_free) begin_leg(walker, toward(metres));
    return is_free;
  };
  if (try_straight(long_leg, long_leg, elbow_room) || try_straight(short_leg, look_ahead_by, 0))
    return true;
  // Close to a turn or to the end, swerving would only circle it.
  for (const double swerve : {20, 40, 60}) {
    for (const double side : {own.side, -own.side}) {
      if (left < short_leg || !try_leg(walker, bearing(here, turn) + (side * swerve * degree),
                                       short_leg, std::min(left, look_ahead_by)))
        continue;
      own.side = side;
      return true;
    }
  }
  return try_straight(short_leg / 2, short_leg / 2, 0);
}

// Along the side of those who cannot move.
bool Crowd::edge_round(Actor& walker) {
  State& own = state(walker);
  const double ahead = bearing(walker.body->position, own.ahead.back());
  for (const double side : {own.side, -own.side}) {
    for (int swerve = 0; swerve <= 135; swerve += 15) {
      if (!try_leg(walker, ahead + (side * swerve * degree), short_leg / 2, short_leg / 2))
        continue;
      own.side = side;
      return true;
    }
  }
  return false;
}

void Crowd::wait_or_ask(Actor& walker, const Destination& place) {
  State& own = state(walker);
  const double now = scene_->now();
  const Path way = first_metres(way_on(walker.body->position, own.ahead), long_leg);
  const Segment leg = {way.front(), first_metres(way, short_leg)[1]};
  const std::vector<Actor*> others = bodies_->in_way(walker, leg);
  const bool is_passing = std::ranges::all_of(others, &Actor::is_walking);
  if (!place.is_seat && scene_->routes->is_within(way.front(), place, place.enough) &&
      scene_->plan().is_open(way.front(), -slack) &&
      (!is_passing || now - own.progressed > patience_at_arrival))
    return arrive(walker);
  if (others.empty()) return begin_leg(walker, leg.to);
  if (now - own.progressed > patience_in_all) return activities_->end_walk(walker, Atom{"blocked"});
  // Its right of way has not helped, so perhaps it is shutting somebody in.
  if (now - std::max(own.progressed, own.outranked) > patience_with_rank) {
    own.rank = ++last_rank_;
    own.outranked = now;
    own.side = -own.side;
  }
  if (!ask_to_make_way(walker, leg, {way, own.rank, 0, now + (3 * pause_between_tries)}) &&
      edge_round(walker))
    return;
  resume_after(walker, pause_between_tries);
}

// A walk lasts a whole number of steps, as anything else does.
void Crowd::arrive(Actor& walker) {
  stop(walker);
  State& own = state(walker);
  Activity& walk = *walker.activity;
  own.post = walk.destination;
  walk.lasts = in_steps(own.walked);
  own.arrived = walk.ends = scene_->now() + std::max(0.0, walk.lasts - own.walked);
  after(own.arrived - scene_->now(), literal("walker_arrives", walker.term(), walker.timer));
}

// walker_arrives(Actor, Timer)
void Crowd::on_arrival(const Value& event) {
  Actor& walker = scene_->actor(event[0]);
  if (event[1] != walker.timer) return;
  end_leg(walker);
  state(walker).arrived = scene_->now();
  walker.activity->route = {walker.body->position};
  activities_->end_walk(walker);
}

void Crowd::begin_leg(Actor& actor, Point to, double rest) {
  const Point from = actor.body->position;
  const double seconds = distance(from, to) / actor.body->amount("speed");
  actor.leg = {to, scene_->now(), scene_->now() + seconds};
  ++scene_->walkers;
  bodies_->update(actor);
  if (world_->is_traced())
    senses_->record(literal("walk", actor.term(), value_of(Path{from, to}), seconds));
  resume_after(actor, seconds + rest);
}

// Wherever it has got to. Nothing that it was waiting for happens.
void Crowd::end_leg(Actor& actor) {
  ++state(actor).timer;
  if (!actor.leg) return;
  const Leg leg = *actor.leg;
  const bool is_whole = scene_->now() >= leg.ends - 1e-8;
  if (!is_whole && world_->is_traced()) {
    senses_->record(literal("walk", actor.term(), value_of(Path{actor.body->position, leg.to}),
                            leg.ends - leg.begins),
                    false);
  }
  actor.body->position = is_whole ? leg.to : scene_->position(*actor.body);
  actor.leg.reset();
  --scene_->walkers;
  bodies_->update(actor);
}

void Crowd::resume_after(Actor& actor, double seconds) {
  after(seconds, literal("leg_ends", actor.term(), ++state(actor).timer));
}

// leg_ends(Actor, Timer), which also ends a pause.
void Crowd::on_leg_end(const Value& event) {
  Actor& actor = scene_->actor(event[0]);
  if (event[1] != state(actor).timer) return;
  end_leg(actor);
  if (!state(actor).is_walking) return senses_->show_position(actor);
  senses_->show_room(actor);
  walk_on(actor);
}

void Crowd::archive(SceneArchive& state) {
  state(last_rank_);
  for (const Actor& actor : scene_->actors) {
    if (!state.pass(states_.contains(actor.body->number))) continue;
    State& own = states_[actor.body->number];
    state(own.timer, own.is_walking, own.ahead, own.rank, own.walked, own.started, own.least_left,
          own.progressed, own.outranked, own.side, own.request, own.post, own.arrived);
    state.require((!own.is_walking || actor.is_walking()) &&
                  (!own.request || !own.request->way.empty()) &&
                  (!own.post || !own.post->shape.corners.empty()));
  }
}

}  // namespace conatus::world
