#include "stdlib/world/senses.h"

#include <algorithm>

#include "stdlib/world/description.h"

namespace conatus::world {

void Senses::join(const std::string& agent, const Actor* actor) {
  leave(agent);
  Perceiver& perceiver = perceivers_[agent] = {agent, actor};
  for (std::size_t index = 0; index < channels_.size(); ++index) {
    if (actor != nullptr && std::ranges::count(actor->body->property("perceives")->items(),
                                               topic_names.at(index), &Value::text) == 0)
      continue;
    channels_.at(index).audience.push_back(&perceiver);
    channels_.at(index).agents.push_back(agent);
    for (const auto& [key, fact] : channels_.at(index).facts) world_->add_percept(agent, fact);
  }
  if (actor == nullptr) return;
  for (const std::string& relation : scene_->network.relations()) {
    for (const std::string& other : scene_->network.related(relation, agent))
      world_->add_percept(agent, literal(relation, actor->term(), Atom{other}).qualified("world"));
  }
}

void Senses::leave(const std::string& agent) {
  const auto found = perceivers_.find(agent);
  if (found == perceivers_.end()) return;
  for (Channel& each : channels_) {
    if (std::erase(each.audience, &found->second) == 0) continue;
    std::erase(each.agents, agent);
    for (const auto& [key, fact] : each.facts) world_->remove_percept(agent, fact);
  }
  perceivers_.erase(found);
}

void Senses::show(Topic topic, const std::string& key, const Value& fact) {
  Channel& shown = channel(topic);
  const Value percept = fact.qualified("world");
  if (const auto old = shown.facts.find(key); old != shown.facts.end() && old->second == percept)
    return;
  hide(topic, key);
  shown.facts.emplace(key, percept);
  if (!shown.agents.empty()) world_->add_percept(shown.agents, percept);
  record(fact);
}

void Senses::hide(Topic topic, const std::string& key) {
  Channel& shown = channel(topic);
  const auto old = shown.facts.extract(key);
  if (!old) return;
  if (!shown.agents.empty()) world_->remove_percept(shown.agents, old.mapped());
  if (world_->is_traced()) record(old.mapped().qualified("default"), false);
}

// The new fact comes first, so that a plan that waits on the old one never sees neither.
void Senses::show_to(const Actor& actor, const std::string& key, const Value& fact) {
  const auto found = perceivers_.find(actor.name());
  if (found == perceivers_.end()) return;
  const Value percept = fact.qualified("world");
  const auto [entry, is_new] = found->second.own.try_emplace(key, percept);
  if (!is_new && entry->second == percept) return;
  world_->add_percept(actor.name(), percept);
  if (!is_new) world_->remove_percept(actor.name(), std::exchange(entry->second, percept));
}

void Senses::hide_from(const Actor& actor, const std::string& key) {
  const auto found = perceivers_.find(actor.name());
  if (found == perceivers_.end()) return;
  if (const auto old = found->second.own.extract(key))
    world_->remove_percept(actor.name(), old.mapped());
}

void Senses::record(const Value& fact, bool holds) {
  if (world_->is_traced())
    world_->trace(literal("world", literal("fact", readable(fact)), literal("holds", holds)));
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
    show(Topic::containers, container.name, literal("count", container.term, count));
  } else {
    hide(Topic::containers, container.name);
  }
  for (Perceiver* each : channel(Topic::containers).audience) look_into(*each, container);
}

void Senses::look_into(Perceiver& perceiver, const Thing& container) {
  std::vector<Value> visible;
  if (perceiver.actor != nullptr && perceiver.actor->is_present &&
      (container.actor == nullptr || container.actor->is_present) &&
      is_within(scene_->position(*perceiver.actor->body), scene_->position(container),
                scene_->settings.near)) {
    for (const Thing* item : container.contents)
      visible.push_back(literal("in", item->term, container.term).qualified("world"));
  }
  if (const auto old = perceiver.contents_seen.extract(container.number)) {
    for (const Value& fact : old.mapped()) {
      if (std::ranges::count(visible, fact) == 0) world_->remove_percept(perceiver.agent, fact);
    }
  }
  for (const Value& fact : visible) world_->add_percept(perceiver.agent, fact);
  if (!visible.empty()) perceiver.contents_seen.emplace(container.number, std::move(visible));
}

void Senses::show_position(const Actor& actor) {
  const Thing& body = *actor.body;
  has_noise_changed_ = true;
  if (actor.is_present) {
    show(Topic::presence, body.name, literal("present", body.term));
    show(Topic::positions, body.name, literal("at", body.term, body.position.x, body.position.y));
  } else {
    hide(Topic::presence, body.name);
    hide(Topic::positions, body.name);
  }
  if (!body.contents.empty()) show_contents(body);
  const std::vector<Perceiver*>& audience = channel(Topic::containers).audience;
  const auto own = std::ranges::find(audience, &actor, &Perceiver::actor);
  if (own == audience.end()) return;
  for (const auto& [number, container] : filled_) look_into(**own, *container);
}

void Senses::show_noise() {
  if (!std::exchange(has_noise_changed_, false)) return;
  for (const Perceiver* each : channel(Topic::noise).audience) {
    if (each->actor == nullptr) continue;
    if (each->actor->is_present) {
      show_to(*each->actor, "noise",
              literal("noise", Atom{scene_->is_noisy(*each->actor) ? "high" : "low"}));
    } else {
      hide_from(*each->actor, "noise");
    }
  }
}

}  // namespace conatus::world
