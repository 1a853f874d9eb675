#include "stdlib/world/scene.h"

#include <algorithm>
#include <array>

namespace conatus::world {
namespace {

// The term of each of these is a Value or a View.
Thing* find_in(const Scene& scene, const auto& term) {
  const Value::Kind kind = term.kind();
  if (kind == Value::Kind::string || (kind == Value::Kind::literal && term.size() == 0))
    return scene.named(term.text());
  if (!term.is("order", 3) || term[0].kind() != Value::Kind::number) return nullptr;
  const double number = term[0].number();
  const auto found =
      scene.orders.find(number > 0 && number < 0x1p32 ? static_cast<std::size_t>(number) : 0);
  return found != scene.orders.end() && term == found->second.term()
             ? &found->second.product.order->product
             : nullptr;
}

Thing& thing_in(const Scene& scene, const auto& term) {
  Thing* found = scene.find(term);
  if (found == nullptr) throw Error("the world has no object named " + term.to_string());
  return *found;
}

Actor& actor_in(const Scene& scene, const auto& term) {
  Actor* found = scene.thing(term).actor;
  if (found == nullptr) throw Error(term.to_string() + " is not an actor");
  return *found;
}

Point position_in(const Scene& scene, const auto& term) {
  if (term.kind() != Value::Kind::list) return scene.position(scene.thing(term));
  const auto is_coordinate = [](const auto& each) {
    return each.kind() == Value::Kind::number && std::abs(each.number()) <= farthest;
  };
  if (term.size() != 2 || !is_coordinate(term[0]) || !is_coordinate(term[1]))
    throw Error("expected an object or [X, Y], within 10,000 km, but got " + term.to_string());
  return {term[0].number(), term[1].number()};
}

}  // namespace

const Value* Thing::property(std::string_view key) const {
  for (const Properties* properties : {&own, &kind->properties}) {
    if (const auto found = properties->find(key); found != properties->end()) return &found->second;
  }
  return nullptr;
}

bool Thing::has(std::string_view key) const {
  const Value* value = property(key);
  return value != nullptr && value->is("true", 0);
}

std::size_t Thing::capacity() const {
  if (resource != nullptr) return SIZE_MAX;
  const Value* most = property(actor != nullptr ? "hands" : "capacity");
  return most != nullptr ? static_cast<std::size_t>(most->number()) : 0;
}

const std::vector<Value>& Actor::skills() const {
  static const std::vector<Value> none;
  const Value* all = body->property("skills");
  return all != nullptr && all->kind() == Value::Kind::list ? all->items() : none;
}

bool Actor::has_skill(std::string_view skill) const {
  return skill.empty() ||
         std::ranges::any_of(skills(), [&](const Value& each) { return each.is(skill, 0); });
}

Value Order::stage_term() const {
  if (stage == Stage::shelved) return literal("shelved", resource->thing->term);
  constexpr std::array names = {"placed",  "taken",   "reserved", "running",
                                "shelved", "carried", "served"};
  return Atom{names.at(static_cast<std::size_t>(stage))};
}

bool Resource::supplies(const Class& product) const {
  return std::ranges::any_of(thing->property("supplies")->items(),
                             [&](const Value& each) { return product.is_a(each.text()); });
}

Thing& Scene::add(const std::string& name, const Class& kind) {
  if (removed.empty()) removed.push_back(&things.emplace_back(Thing{.number = things.size()}));
  Thing& added = *removed.back();
  removed.pop_back();
  added = {name, Atom{name}, &kind, added.number, ++last_serial};
  list(added);
  if (kind.is_a("actor")) added.actor = &actors.emplace_back(Actor{&added});
  if (kind.is_a("resource")) added.resource = &resources.emplace_back(Resource{&added});
  return added;
}

void Scene::list(Thing& thing) {
  by_name[thing.name] = &thing;
  for (const Class* each : thing.kind->lineage) by_class[each->name].push_back(&thing);
}

Thing* Scene::whole_of(const Thing& part) const {
  const Value* whole = part.property("of");
  return whole != nullptr ? find(*whole) : nullptr;
}

void Scene::attach(Thing& part) const {
  if (Thing* whole = whole_of(part)) whole->parts.push_back(&part);
}

void Scene::remove(Thing& thing) {
  if (Thing* whole = whole_of(thing)) std::erase(whole->parts, &thing);
  // Jobs make products without end. Other things stay, for whatever still points to them.
  if (thing.kind->is_a("product")) removed.push_back(&thing);
  by_name.erase(thing.name);
  for (const Class* each : thing.kind->lineage) std::erase(by_class[each->name], &thing);
}

Thing* Scene::named(std::string_view name) const {
  const auto found = by_name.find(absl::string_view(name.data(), name.size()));
  return found != by_name.end() ? found->second : nullptr;
}

Thing* Scene::find(const Value& term) const { return find_in(*this, term); }
Thing* Scene::find(View term) const { return find_in(*this, term); }

const std::vector<Thing*>& Scene::instances(const std::string& class_name) const {
  static const std::vector<Thing*> none;
  if (const auto found = by_class.find(class_name); found != by_class.end()) return found->second;
  if (taxonomy.find(class_name) == nullptr)
    throw Error("the world has no class named " + class_name);
  return none;
}

Thing& Scene::thing(const Value& term) const { return thing_in(*this, term); }
Thing& Scene::thing(View term) const { return thing_in(*this, term); }
Actor& Scene::actor(const Value& term) const { return actor_in(*this, term); }
Actor& Scene::actor(View term) const { return actor_in(*this, term); }

Actor& Scene::actor_named(const std::string& name) const {
  const Thing* found = named(name);
  return found != nullptr && found->actor != nullptr ? *found->actor : actor(Value(name));
}

Point Scene::position(const Value& term) const { return position_in(*this, term); }
Point Scene::position(View term) const { return position_in(*this, term); }

Point Scene::position(const Thing& thing) const {
  const Thing* outermost = &thing;
  while (outermost->container != nullptr) outermost = outermost->container;
  const Actor* walker = outermost->actor;
  if (walker != nullptr && walker->leg) {
    const auto [to, begins, ends] = *walker->leg;
    return between(outermost->position, to,
                   now() >= ends ? 1 : std::max(0.0, (now() - begins) / (ends - begins)));
  }
  if (walker == nullptr || !walker->activity) return outermost->position;
  const Activity& walk = *walker->activity;
  if (walk.route.empty() || walk.steering != nullptr) return outermost->position;
  return point_after(walk.route, (walk.lasts - time_left(*walker)) * outermost->amount("speed"));
}

double Scene::time_left(const Actor& actor) const {
  if (!actor.activity) return 0;
  return std::max(0.0,
                  actor.activity->ends - (actor.chat_partner != nullptr ? actor.chat_ends : now()));
}

}  // namespace conatus::world
