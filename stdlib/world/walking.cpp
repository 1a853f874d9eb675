#include "stdlib/world/walking.h"

#include "stdlib/world/scene_archive.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

class HostSteering final : public Steering {
 public:
  HostSteering(const Scene& scene, const SemanticLayer::Mover& mover)
      : scene_(&scene), mover_(&mover) {}

  void start(Actor& walker) override {
    const Path& planned = walker.activity->route;
    Path route = scene_->routes->find(walker.body->position, planned.back()).value_or(planned);
    route.erase(route.begin());
    (*mover_)(walker.name(), route);
  }
  void stop(Actor& walker) override { (*mover_)(walker.name(), {}); }
  [[nodiscard]] bool has_legs() const override { return false; }

 private:
  const Scene* scene_;
  const SemanticLayer::Mover* mover_;
};

}  // namespace

// The walk ends where the target was when it began.
Destination Walking::destination(const Attempt& attempt) const {
  const bool is_point = attempt[0].kind() == Value::Kind::list;
  if (!is_point && object(attempt[0]).actor != nullptr)
    static_cast<void>(present_actor(attempt[0]));
  Destination place = is_point ? destination_of(*scene_, scene_->position(attempt[0]))
                               : destination_of(*scene_, object(attempt[0]));
  const double within = attempt.action.size() > 1 ? attempt[1].number() : 0;
  require(within >= 0, "negative_distance", attempt.action.items().back());
  if (scene_->has_avoidance() && within > place.wanted) {
    place.enough += within - place.wanted;
    place.wanted = within;
  }
  return place;
}

bool Walking::walk(const Attempt& attempt, const Destination& place, std::optional<Value> on_end) {
  Actor& actor = *attempt.actor;
  const bool is_in_crowd = scene_->has_avoidance() && !host_;
  std::optional<Path> route = find_route(*scene_, scene_->position(*actor.body), place);
  if (!route) throw Refusal{literal("no_route", attempt[0])};
  if (place.is_seat) route->push_back(place.middle);
  if (!scene_->has_avoidance() && attempt.action.size() > 1 && attempt[1].number() > 0)
    route = first_metres(*route, length(*route) - attempt[1].number());
  const double metres = length(*route);
  if (metres <= slack) {
    if (is_in_crowd) crowd_.stay_at(actor, place);
    if (on_end) events_->raise(*on_end);
    attempt.done.succeed();
    return false;
  }
  resources_->quit_resource(actor);
  if (is_in_crowd) crowd_.set_out(actor);
  activities_->begin(actor, {.name = "walk",
                             .done = attempt.done,
                             .lasts = metres / actor.body->amount("speed"),
                             .on_end = std::move(on_end),
                             .route = std::move(*route),
                             .destination = place,
                             .steering = is_in_crowd ? &crowd_ : host_.get()});
  return true;
}

void Walking::stay(const Attempt& attempt, const Destination& place) {
  if (scene_->has_avoidance() && !host_) crowd_.stay_at(*attempt.actor, place);
  attempt.done.succeed();
}

void Walking::stop(Actor& actor) {
  if (scene_->has_avoidance()) crowd_.stop(actor);
}

void Walking::find_new_routes() {
  for (Actor& actor : scene_->actors) {
    if (actor.is_walking()) {
      find_new_route(actor);
    } else if (actor.leg) {
      crowd_.stop(actor);
      senses_->show_position(actor);
    }
  }
}

void Walking::find_new_route(Actor& walker) {
  Activity& walk = *walker.activity;
  const bool is_in_crowd = walk.steering == &crowd_;
  const Point here = scene_->position(*walker.body);
  const Point end = walk.route.back();
  std::optional<Path> route = scene_->has_avoidance() ? find_route(*scene_, here, walk.destination)
                                                      : scene_->routes->find(here, end);
  if (!route) return activities_->end_walk(walker, literal("no_route", value_of(end)));
  if (walk.steering == nullptr) {
    const auto is_blocked = [&](Point from, Point to) {
      return !scene_->plan().is_clear(from, to);
    };
    if (std::ranges::adjacent_find(walk.route, is_blocked) != walk.route.end())
      activities_->change_route(walker, std::move(*route));
    return;
  }
  if (is_in_crowd) walk.route = std::move(*route);
  if (walker.chat_partner == nullptr) activities_->await_end(walker);
}

void Walking::set_mover(SemanticLayer::Mover mover) {
  mover_ = std::move(mover);
  if (!host_) host_ = std::make_unique<HostSteering>(*scene_, mover_);
}

void Walking::move_for_host(Actor& actor, Point position) {
  stop(actor);
  actor.body->position = position;
  bodies_->update(actor);
  senses_->show_room(actor);
}

void Walking::end_host_walk(Actor& actor, bool has_arrived) {
  if (!host_ || !actor.activity || actor.activity->steering != host_.get()) return;
  const Value end = value_of(actor.activity->route.back());
  activities_->end_walk(actor,
                        has_arrived ? std::nullopt : std::optional(literal("no_route", end)));
  bodies_->update(actor);
}

void Walking::archive(SceneArchive& state) {
  crowd_.archive(state);
  for (const Actor& actor : scene_->actors) {
    if (!actor.is_walking()) continue;
    Steering*& steering = actor.activity->steering;
    if (!state.pass(steering != nullptr)) continue;
    steering = state.pass(steering == &crowd_) ? &crowd_ : host_.get();
    if (steering == nullptr)
      throw Error("a host was walking " + actor.name() +
                  ", so call set_mover as the layer is made");
  }
}

}  // namespace conatus::world
