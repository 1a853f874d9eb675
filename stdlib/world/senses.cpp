#include "stdlib/world/senses.h"

#include <algorithm>

#include "stdlib/world/description.h"
#include "stdlib/world/scene_archive.h"

namespace conatus::world {
namespace {

Percept kind_of(const Value& offered) {
  return static_cast<Percept>(std::ranges::find(percept_kinds, offered.text(), &PerceptKind::name) -
                              percept_kinds.begin());
}

}  // namespace

Senses::Senses(World& world, const Scene& scene) : world_(&world), scene_(&scene) {
  for (const PerceptKind& kind : percept_kinds) {
    world.offer_percepts(
        Value::structure(std::string(kind.name), std::vector(kind.arity, Value::variable()))
            .qualified("world"));
  }
}

void Senses::join(const std::string& agent, const Actor* actor) {
  Perceiver& perceiver = perceivers_[agent];
  perceiver.agent = agent;
  perceiver.actor = actor;
  perceiver.joined = ++last_change_;
  for (std::size_t index = 0; index < kind_count; ++index) {
    perceiver.perceives[index] =
        actor == nullptr || std::ranges::count(actor->body->property("perceives")->items(),
                                               percept_kinds.at(index).topic, &Value::text) > 0;
  }
  // Being told of one kind may make it subscribe to another.
  for (const Kinds wanted = perceiver.subscribed & perceiver.perceives;
       const PerceptKind& each : percept_kinds) {
    const auto index = static_cast<std::size_t>(&each - percept_kinds.data());
    if (!wanted[index]) continue;
    connect(perceiver, static_cast<Percept>(index));
    for (const Value& fact : percepts(perceiver, static_cast<Percept>(index)))
      world_->add_percept(agent, fact);
  }
  if (actor == nullptr) return;
  for (const std::string& relation : scene_->network.relations()) {
    for (const std::string& other : scene_->network.related(relation, agent))
      world_->add_percept(agent, literal(relation, actor->term(), Atom{other}).qualified("world"));
  }
}

void Senses::embody(const std::string& agent, const Actor& actor) {
  disconnect(perceivers_[agent]);
  join(agent, &actor);
}

void Senses::leave(const std::string& agent) {
  const auto found = perceivers_.find(agent);
  if (found == perceivers_.end()) return;
  disconnect(found->second);
  perceivers_.erase(found);
}

void Senses::subscribe(const std::string& agent, const Value& offered) {
  Perceiver& perceiver = perceivers_[agent];
  const Percept kind = kind_of(offered);
  perceiver.subscribed.set(static_cast<std::size_t>(kind));
  if (perceiver.perceives[static_cast<std::size_t>(kind)]) connect(perceiver, kind);
}

void Senses::enlist(Perceiver& perceiver, Percept kind) {
  Channel& joined = channel(kind);
  const bool looks = depends_on_place(perceiver, kind);
  std::vector<Perceiver*>& list = looks ? joined.onlookers : joined.audience;
  const auto place = std::ranges::lower_bound(list, perceiver.joined, {}, &Perceiver::joined);
  if (!looks) joined.agents.insert(joined.agents.begin() + (place - list.begin()), perceiver.agent);
  list.insert(place, &perceiver);
}

void Senses::connect(Perceiver& perceiver, Percept kind) {
  enlist(perceiver, kind);
  if (!depends_on_place(perceiver, kind)) return;
  for (const Thing* thing : sights(perceiver, kind)) {
    if (std::vector<Value> seen = view(perceiver, kind, *thing); !seen.empty())
      perceiver.seen[{kind, thing->number}] = std::move(seen);
  }
}

void Senses::disconnect(Perceiver& perceiver) {
  for (const Kinds connected = perceiver.subscribed & std::exchange(perceiver.perceives, {});
       Channel & each : channels_) {
    if (!connected[static_cast<std::size_t>(&each - channels_.data())]) continue;
    std::erase(each.onlookers, &perceiver);
    if (std::erase(each.audience, &perceiver) == 0) continue;
    std::erase(each.agents, perceiver.agent);
    for (const auto& [key, fact] : each.facts)
      world_->remove_percept(perceiver.agent, fact.percept);
  }
}

std::vector<Value> Senses::percepts(const std::string& agent, const Value& offered) const {
  const auto found = perceivers_.find(agent);
  const Percept kind = kind_of(offered);
  return found != perceivers_.end() && found->second.perceives[static_cast<std::size_t>(kind)]
             ? percepts(found->second, kind)
             : std::vector<Value>();
}

// In the order in which it would have been told, had it subscribed as it joined.
std::vector<Value> Senses::percepts(const Perceiver& perceiver, Percept kind) const {
  std::vector<Value> all;
  if (depends_on_place(perceiver, kind)) {
    for (const Thing* thing : sights(perceiver, kind))
      std::ranges::copy(view(perceiver, kind, *thing), std::back_inserter(all));
    return all;
  }
  std::vector<const Fact*> facts;
  for (const auto& [key, fact] : channels_.at(static_cast<std::size_t>(kind)).facts)
    facts.push_back(&fact);
  std::ranges::stable_sort(
      facts, {}, [&](const Fact* fact) { return std::max(fact->change, perceiver.joined); });
  std::ranges::transform(facts, std::back_inserter(all), &Fact::percept);
  return all;
}

void Senses::show(Percept kind, const std::string& key, const Value& fact, bool is_traced) {
  Channel& shown = channel(kind);
  const Value percept = fact.qualified("world");
  if (const auto old = shown.facts.find(key); old != shown.facts.end()) {
    if (old->second.percept == percept) return;
    hide(kind, key);
  }
  shown.facts.emplace(key, Fact{percept, ++last_change_, is_traced});
  if (!shown.agents.empty()) world_->add_percept(shown.agents, percept);
  if (is_traced) record(fact);
}

void Senses::hide(Percept kind, const std::string& key) {
  Channel& shown = channel(kind);
  const auto old = shown.facts.extract(key);
  if (!old) return;
  const Fact& fact = old.mapped();
  if (!shown.agents.empty()) world_->remove_percept(shown.agents, fact.percept);
  if (fact.is_traced && world_->is_traced()) record(fact.percept.qualified("default"), false);
}

void Senses::hide_all(Percept kind, const std::string& start_of_key) {
  const std::map<std::string, Fact>& facts = channel(kind).facts;
  for (auto each = facts.lower_bound(start_of_key);
       each != facts.end() && each->first.starts_with(start_of_key);)
    hide(kind, std::string((each++)->first));
}

// The new fact comes first, so that a plan that waits on the old one never sees neither.
void Senses::show_to(const std::string& agent, const std::string& key, const Value& fact) {
  const auto found = perceivers_.find(agent);
  if (found == perceivers_.end()) return;
  const Value percept = fact.qualified("world");
  const auto [entry, is_new] = found->second.own.try_emplace(key, percept);
  if (!is_new && entry->second == percept) return;
  world_->add_percept(agent, percept);
  if (!is_new) world_->remove_percept(agent, std::exchange(entry->second, percept));
}

void Senses::hide_from(const std::string& agent, const std::string& key) {
  const auto found = perceivers_.find(agent);
  if (found == perceivers_.end()) return;
  if (const auto old = found->second.own.extract(key)) world_->remove_percept(agent, old.mapped());
}

void Senses::record(const Value& fact, bool holds) {
  if (is_recording_ && world_->is_traced())
    world_->trace(literal("world", literal("fact", readable(fact)), literal("holds", holds)));
}

void Senses::archive(SceneArchive& state) {
  state(filled_, last_change_, has_noise_changed_);
  state.each_entry(perceivers_, [&](Perceiver& perceiver) {
    state.nullable(perceiver.actor);
    state(perceiver.joined, perceiver.own, perceiver.seen);
    for (Kinds* kinds : {&perceiver.perceives, &perceiver.subscribed})
      *kinds = state.pass(kinds->to_ullong());
    for (const auto& [sight, facts] : perceiver.seen)
      state.require(static_cast<std::size_t>(sight.first) < kind_count &&
                    state.is_thing(sight.second));
  });
  for (Channel& each : channels_) state(each.facts);
  if (!state.is_restoring()) return;
  std::multimap<std::uint64_t, Perceiver*> by_joining;
  for (auto& [agent, perceiver] : perceivers_) {
    perceiver.agent = agent;
    by_joining.emplace(perceiver.joined, &perceiver);
  }
  for (const auto& [joined, perceiver] : by_joining) {
    const Kinds connected = perceiver->subscribed & perceiver->perceives;
    for (std::size_t index = 0; index < kind_count; ++index) {
      if (connected[index]) enlist(*perceiver, static_cast<Percept>(index));
    }
  }
}

void Senses::record_present() {
  std::map<std::uint64_t, const Value*> by_change;
  for (const Channel& each : channels_) {
    for (const auto& [key, fact] : each.facts) {
      if (fact.is_traced) by_change.emplace(fact.change, &fact.percept);
    }
  }
  for (const auto& [change, percept] : by_change) record(percept->qualified("default"));
}

}  // namespace conatus::world
