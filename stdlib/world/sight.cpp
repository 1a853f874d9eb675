// The percepts that depend on where an actor is.
#include <algorithm>

#include "stdlib/world/senses.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

Value position_fact(const Thing& body) {
  return literal("at", body.term, body.position.x, body.position.y);
}

}  // namespace

bool Senses::depends_on_place(const Perceiver& perceiver, Percept kind) const {
  return perceiver.actor != nullptr && (kind == Percept::in || kind == Percept::noise ||
                                        (kind == Percept::at && !scene_->walls.empty()));
}

std::vector<const Thing*> Senses::sights(const Perceiver& perceiver, Percept kind) const {
  std::vector<const Thing*> things;
  if (kind == Percept::noise) return {perceiver.actor->body};
  if (kind == Percept::in) {
    for (const auto& [number, container] : filled_) things.push_back(container);
  } else {
    for (const Actor& actor : scene_->actors) things.push_back(actor.body);
  }
  return things;
}

std::vector<Value> Senses::view(const Perceiver& perceiver, Percept kind,
                                const Thing& thing) const {
  if (!perceiver.actor->is_present || (thing.actor != nullptr && !thing.actor->is_present))
    return {};
  const Point eye = scene_->position(*perceiver.actor->body);
  std::vector<Value> facts;
  if (kind == Percept::noise) {
    facts = {literal("noise", Atom{is_noisy(*scene_, *thing.actor) ? "high" : "low"})};
  } else if (kind == Percept::at) {
    if (scene_->plan().is_in_sight(eye, scene_->position(thing))) facts = {position_fact(thing)};
  } else if (is_close(*scene_, eye, scene_->position(thing), scene_->settings.near)) {
    for (const Thing* item : thing.contents) facts.push_back(literal("in", item->term, thing.term));
  }
  for (Value& fact : facts) fact = fact.qualified("world");
  return facts;
}

// What is new comes first, as it does for an actor's own percepts.
void Senses::look_at(Perceiver& perceiver, Percept kind, const Thing& thing) {
  const std::vector<Value> seen = view(perceiver, kind, thing);
  const auto old = perceiver.seen.extract({kind, thing.number});
  if (!seen.empty()) perceiver.seen.emplace(std::pair(kind, thing.number), seen);
  if (old && old.mapped() == seen) return;
  for (const Value& fact : seen) world_->add_percept(perceiver.agent, fact);
  if (!old) return;
  for (const Value& fact : old.mapped()) {
    if (std::ranges::count(seen, fact) == 0) world_->remove_percept(perceiver.agent, fact);
  }
}

void Senses::show_to_onlookers(Percept kind, const Thing& thing) {
  for (Perceiver* each : channel(kind).onlookers) look_at(*each, kind, thing);
}

void Senses::look_around(Perceiver& perceiver) {
  for (const Percept kind : {Percept::at, Percept::in}) {
    const auto index = static_cast<std::size_t>(kind);
    if (!perceiver.subscribed[index] || !perceiver.perceives[index] ||
        !depends_on_place(perceiver, kind))
      continue;
    for (const Thing* thing : sights(perceiver, kind)) look_at(perceiver, kind, *thing);
  }
}

void Senses::look_again() {
  has_noise_changed_ = true;
  for (const Percept kind : {Percept::at, Percept::in}) {
    for (Perceiver* each : channel(kind).onlookers) look_around(*each);
  }
}

void Senses::show_contents(const Thing& container) {
  const std::size_t count = container.contents.size();
  const bool is_there = container.actor == nullptr || container.actor->is_present;
  if (count > 0) {
    filled_[container.number] = &container;
  } else {
    filled_.erase(container.number);
  }
  if (container.actor == nullptr || (is_there && count > 0)) {
    show(Percept::count, container.name, literal("count", container.term, count));
  } else {
    hide(Percept::count, container.name);
  }
  show_to_onlookers(Percept::in, container);
}

void Senses::show_position(Actor& actor) {
  const Thing& body = *actor.body;
  has_noise_changed_ = true;
  if (actor.is_present) {
    show(Percept::present, body.name, literal("present", body.term));
    show(Percept::at, body.name, position_fact(body));
  } else {
    hide(Percept::present, body.name);
    hide(Percept::at, body.name);
  }
  show_room(actor);
  show_to_onlookers(Percept::at, body);
  if (!body.contents.empty()) show_contents(body);
  if (const auto own = perceivers_.find(body.name); own != perceivers_.end())
    look_around(own->second);
}

void Senses::show_room(Actor& actor) {
  if (scene_->rooms.empty()) return;
  const Room* room = actor.is_present ? room_at(*scene_, scene_->position(*actor.body)) : nullptr;
  if (std::exchange(actor.room, room) == room) return;
  room != nullptr
      ? show(Percept::in_room, actor.name(), literal("in_room", actor.term(), room->term))
      : hide(Percept::in_room, actor.name());
}

void Senses::show_noise() {
  if (!std::exchange(has_noise_changed_, false)) return;
  for (Perceiver* each : channel(Percept::noise).onlookers)
    look_at(*each, Percept::noise, *each->actor->body);
}

}  // namespace conatus::world
