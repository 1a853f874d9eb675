#include "stdlib/world/places.h"

#include "stdlib/world/reasons.h"
#include "stdlib/world/scene_archive.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

std::vector<Thing*> places_called(const Scene& scene, const std::string& name) {
  if (scene.taxonomy.find(name) != nullptr) return scene.instances(name);
  Thing* named = scene.named(name);
  return named != nullptr ? std::vector{named} : std::vector<Thing*>();
}

}  // namespace

Places::Places(const Rules& rules, const Parts& parts) : Rules(rules), parts_(parts) {
  events_->declare("seated", this, &Places::on_seated);
}

// become(Class) gives a body, still outside, to an agent that the world file does not name.
void Places::embody(const Attempt& attempt) {
  require(scene_->named(attempt.agent) == nullptr, "unknown_action", Atom{"become"}, 1);
  const Class* kind = attempt[0].kind() == Value::Kind::literal
                          ? scene_->taxonomy.find(attempt[0].text())
                          : nullptr;
  require(kind != nullptr && kind->is_a("actor"), "not_an_actor", attempt[0]);
  Actor& actor = *scene_->add(attempt.agent, *kind).actor;
  actor.has_agent = actor.has_had_agent = true;
  senses_->embody(attempt.agent, actor);
  attempt.done.succeed();
}

// enter, or enter([X, Y]).
void Places::enter(const Attempt& attempt) {
  const Point position =
      attempt.action.size() > 0 ? scene_->position(attempt[0]) : attempt.actor->body->position;
  require(scene_->has_avoidance() || scene_->plan().is_open(position), "no_route",
          value_of(position));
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
      if (first.actor->is_present) fail_action(first.done, literal("present", first.actor->term()));
      if (first.actor->is_present || first.done.is_cancelled()) continue;
      const auto drawn = free.begin() + static_cast<std::ptrdiff_t>(
                                            world_->random() * static_cast<double>(free.size()));
      bring_in(*first.actor, (*drawn)->position, (*drawn)->footprint != nullptr);
      hold(*first.actor, **drawn);
      first.answer((*drawn)->term);
      free.erase(drawn);
      has_admitted = true;
    }
  }
  return has_admitted;
}

void Places::bring_in(Actor& actor, Point position, bool is_seat) {
  actor.body->position = is_seat && parts_.bodies->is_free(actor, {position, position})
                             ? position
                             : parts_.bodies->free_spot(actor, position);
  actor.is_present = true;
  actor.came_in = scene_->now();
  parts_.bodies->update(actor);
  introduce(*actor.body);
  senses_->show_position(actor);
  if (on_entering) on_entering(actor);
}

void Places::go(const Attempt& attempt, const Destination& place) {
  Actor& actor = *attempt.actor;
  if (parts_.walking->walk(attempt, place) && actor.is_seated) free_place(actor);
}

void Places::leave(const Attempt& attempt) {
  parts_.activities->require_free(*attempt.actor);
  take_out(*attempt.actor);
  attempt.done.succeed();
}

void Places::take_out(Actor& actor) {
  parts_.activities->abandon_activity(actor);
  parts_.walking->stop(actor);
  if (on_leaving) on_leaving(actor);
  if (std::exchange(actor.is_present, false))
    actor.seconds_present += scene_->now() - actor.came_in;
  parts_.bodies->update(actor);
  parts_.activities->end_chat(actor);
  parts_.resources->quit_resource(actor);
  free_place(actor);
  drop_orders_of(actor);
  senses_->show_position(actor);
  for (const Class* kind : actor.body->kind->lineage) {
    std::set<std::string>& gone = gone_[kind->name];
    gone.insert(actor.name());
    senses_->show(Percept::gone, kind->name, literal("gone", Atom{kind->name}, gone.size()));
  }
}

// Its own orders end. Those that it owned wait for another, and what it carried goes back.
void Places::drop_orders_of(const Actor& actor) {
  for (auto each = scene_->orders.begin(); each != scene_->orders.end();) {
    Order& order = (each++)->second;
    const bool is_held = order.product.container == actor.body;
    if (order.stage == Order::Stage::served ? is_held : order.client == &actor) {
      parts_.resources->cancel(order);
      continue;
    }
    if (order.owner == &actor) parts_.orders->set_owner(order, nullptr);
    if (!is_held) continue;
    parts_.products->move(order.product, order.resource->thing);
    parts_.orders->set_stage(order, Order::Stage::shelved);
  }
}

Thing& Places::place_for(const Attempt& attempt) const {
  Thing& place = object(attempt[0]);
  require(place.kind->is_a("place"), "not_a_place", place.term);
  require(place.holder == nullptr || place.holder == attempt.actor, "taken", place.term);
  return place;
}

void Places::reserve_place(const Attempt& attempt) {
  hold(*attempt.actor, place_for(attempt));
  attempt.done.succeed();
}

void Places::sit(const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  parts_.activities->require_free(actor);
  require_reach(actor, object(attempt[0]));
  Thing& place = place_for(attempt);
  hold(actor, place);
  const Value seated = literal("seated", actor.term(), place.term);
  if (!place.footprint) {
    on_seated(seated);
    return attempt.done.succeed();
  }
  Destination seat = destination_of(*scene_, place);
  seat.is_seat = true;
  parts_.walking->walk(attempt, seat, seated);
}

// seated(Actor, Place)
void Places::on_seated(const Value& event) {
  Actor& actor = scene_->actor(event[0]);
  require(actor.place != nullptr && actor.place->term == event[1], "taken", event[1]);
  actor.is_seated = true;
  senses_->show(Percept::seated, actor.name(), event);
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
  senses_->show(Percept::taken, place.name, literal("taken", place.term, actor.term()));
  senses_->show_to(actor.name(), "place", literal("place", place.term));
}

void Places::free_place(Actor& actor) {
  Thing* place = std::exchange(actor.place, nullptr);
  if (place == nullptr) return;
  place->holder = nullptr;
  actor.is_seated = false;
  senses_->hide(Percept::seated, actor.name());
  senses_->hide(Percept::taken, place->name);
  senses_->hide_from(actor.name(), "place");
}

void Places::archive(SceneArchive& state) { state(entrants_, gone_); }

}  // namespace conatus::world
