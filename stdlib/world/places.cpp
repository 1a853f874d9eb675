#include "stdlib/world/places.h"

namespace conatus::world {
namespace {

std::vector<Thing*> places_called(const Scene& scene, const std::string& name) {
  if (scene.taxonomy.find(name) != nullptr) return scene.instances(name);
  Thing* named = scene.named(name);
  return named != nullptr ? std::vector{named} : std::vector<Thing*>();
}

}  // namespace

// become(Class) gives a body, still outside, to an agent that the world file does not name.
void Places::embody(const std::string& agent, const Value& action, const Completion& done) {
  const Class* kind =
      action[0].kind() == Value::Kind::literal ? scene_->taxonomy.find(action[0].text()) : nullptr;
  if (kind == nullptr || !kind->is_a("actor")) return done.fail(literal("not_an_actor", action[0]));
  senses_->join(agent, scene_->add(agent, *kind).actor);
  done.succeed();
}

void Places::enter(const Attempt& attempt) {
  const Point position = attempt.actor->body->position;
  require(scene_->routes.is_open(position), "no_route", value_of(position));
  bring_in(*attempt.actor, position);
  attempt.done.succeed();
}

// enter(Wanted, Place) waits outside, in turn, for a place: the one named, or any of that class.
void Places::enter_at(const Attempt& attempt) {
  const std::vector<Thing*> places = places_called(*scene_, attempt[0].text());
  require(!places.empty() && places.front()->kind->is_a("place"), "not_a_place", attempt[0]);
  attempt.require_open_answer();
  entrants_[attempt[0].text()].push_back(attempt);
}

bool Places::admit() {
  bool has_admitted = false;
  for (auto& [wanted, line] : entrants_) {
    if (line.empty()) continue;
    std::vector<Thing*> free = places_called(*scene_, wanted);
    std::erase_if(free, [](const Thing* place) { return place->holder != nullptr; });
    for (; !line.empty() && !free.empty(); line.pop_front()) {
      const Attempt& first = line.front();
      if (first.actor->is_present) first.done.fail(literal("present", first.actor->term()));
      if (first.actor->is_present || first.done.is_cancelled()) continue;
      const auto drawn = free.begin() + static_cast<std::ptrdiff_t>(
                                            world_->random() * static_cast<double>(free.size()));
      bring_in(*first.actor, (*drawn)->position);
      hold(*first.actor, **drawn);
      first.answer((*drawn)->term);
      free.erase(drawn);
      has_admitted = true;
    }
  }
  return has_admitted;
}

void Places::bring_in(Actor& actor, Point position) {
  actor.is_present = true;
  actor.body->position = position;
  introduce(*actor.body);
  senses_->show_position(actor);
}

// go(Target) or go(Target, Within). The walk ends where the target was when it began.
void Places::go(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  activities_->require_free(actor);
  if (attempt[0].kind() != Value::Kind::list && object(attempt[0]).actor != nullptr)
    static_cast<void>(present_actor(attempt[0]));
  const Point target = scene_->position(attempt[0]);
  const double within = attempt.action.items().size() > 1 ? attempt[1].number() : 0;
  require(within >= 0, "negative_distance", attempt.action.items().back());
  std::optional<Path> route = scene_->routes.find(actor.body->position, target);
  if (!route) throw Refusal{literal("no_route", attempt[0])};
  if (within > 0) route = first_metres(*route, length(*route) - within);
  const double metres = length(*route);
  if (metres <= slack) return attempt.done.succeed();
  service_->quit_resource(actor);
  if (actor.is_seated) free_place(actor);
  activities_->begin(actor, {.name = "walk",
                             .done = attempt.done,
                             .lasts = metres / actor.body->amount("speed"),
                             .route = std::move(*route),
                             .is_walked_by_host = activities_->has_mover()});
}

void Places::leave(const Attempt& attempt) {
  activities_->require_free(*attempt.actor);
  take_out(*attempt.actor);
  attempt.done.succeed();
}

void Places::take_out(Actor& actor) {
  activities_->abandon_activity(actor);
  actor.is_present = false;
  activities_->end_chat(actor);
  service_->quit_resource(actor);
  free_place(actor);
  service_->drop_orders_of(actor);
  senses_->show_position(actor);
  for (const Class* kind : actor.body->kind->lineage) {
    std::set<std::string>& gone = gone_[kind->name];
    gone.insert(actor.name());
    senses_->show(Topic::presence, "gone " + kind->name,
                  literal("gone", Atom{kind->name}, gone.size()));
  }
}

void Places::reserve_place(const Attempt& attempt) {
  Thing& place = object(attempt[0]);
  require(place.kind->is_a("place"), "not_a_place", place.term);
  require(place.holder == nullptr || place.holder == attempt.actor, "taken", place.term);
  hold(*attempt.actor, place);
  attempt.done.succeed();
}

void Places::sit(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  activities_->require_free(actor);
  require_reach(actor, object(attempt[0]));
  reserve_place(attempt);
  actor.is_seated = true;
  senses_->show(Topic::places, "seated " + actor.name(),
                literal("seated", actor.term(), actor.place->term));
}

void Places::vacate(const Attempt& attempt) {
  free_place(*attempt.actor);
  attempt.done.succeed();
}

// An actor holds one place at most.
void Places::hold(Actor& actor, Thing& place) {
  if (actor.place == &place) return;
  free_place(actor);
  actor.place = &place;
  place.holder = &actor;
  senses_->show(Topic::places, place.name, literal("taken", place.term, actor.term()));
  senses_->show_to(actor, "place", literal("place", place.term));
}

void Places::free_place(Actor& actor) {
  Thing* place = std::exchange(actor.place, nullptr);
  if (place == nullptr) return;
  place->holder = nullptr;
  actor.is_seated = false;
  senses_->hide(Topic::places, "seated " + actor.name());
  senses_->hide(Topic::places, place->name);
  senses_->hide_from(actor, "place");
}

}  // namespace conatus::world
