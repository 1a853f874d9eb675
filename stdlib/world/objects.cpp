#include "stdlib/world/objects.h"

#include <algorithm>

#include "stdlib/world/class_reader.h"
#include "stdlib/world/furniture.h"
#include "stdlib/world/scene_archive.h"

namespace conatus::world {
namespace {

bool is_atom(const Value& term) { return term.kind() == Value::Kind::literal && term.size() == 0; }

// A file writes a word as a string, and an agent may write it as an atom.
bool is_same_value(const Value& one, const Value& other) {
  const auto is_word = [](const Value& each) {
    return is_atom(each) || each.kind() == Value::Kind::string;
  };
  return is_word(one) && is_word(other) ? one.text() == other.text() : one == other;
}

bool has_variable(const Value& term) {
  if (term.kind() == Value::Kind::variable || term.kind() == Value::Kind::code) return true;
  const bool is_list = term.kind() == Value::Kind::list;
  return (is_list || term.kind() == Value::Kind::literal) &&
         (std::ranges::any_of(term.items(), has_variable) || (is_list && term.tail() != nullptr));
}

}  // namespace

Objects::Objects(const Rules& rules, const Parts& parts, const std::deque<DataAction>& actions)
    : Rules(rules), parts_(parts), actions_(&actions) {
  events_->declare("performed", this, &Objects::on_performed);
}

void Objects::show(Thing& thing) {
  if (thing.kind->is_a("door") && thing.footprint) fit_door(thing);
  show_place(thing);
  if (thing.capacity() > 0) senses_->show_contents(thing);
  for (const std::string& key : scene_->changing_properties) {
    if (thing.property(key) != nullptr) show_property(thing, key);
  }
  if (thing.resource == nullptr) return;
  parts_.resources->show(*thing.resource);
  for (const Value& product : thing.property("supplies")->items())
    senses_->show(Percept::supplies, thing.name + " " + product.text(),
                  literal("supplies", thing.term, product));
}

void Objects::show_place(const Thing& thing) {
  introduce(thing);
  if (scene_->version == 1 || thing.kind->is_a("product")) return;
  senses_->show(
      Percept::object, thing.name,
      literal("object", thing.term, Atom{thing.kind->name}, thing.position.x, thing.position.y),
      false);
}

void Objects::show_property(const Thing& thing, const std::string& key) {
  senses_->show(Percept::property, thing.name + " " + key,
                literal("property", thing.term, Atom{key}, *thing.property(key)));
}

// A door that is only shut opens for each walker.
void Objects::fit_door(Thing& door) {
  std::size_t& barrier = door.footprint->barrier;
  if (barrier != 0) scene_->routes->remove(std::exchange(barrier, 0));
  if (door.has("locked") || !door.has("open"))
    barrier = scene_->routes->add({door.footprint->shape, door.has("locked"), true});
}

Thing* Objects::container_at(const Class& kind, const Value& where) const {
  if (where.kind() == Value::Kind::list) return nullptr;
  Thing& container = object(where);
  require(kind.is_a("product"), "not_a_product", Atom{kind.name});
  require(container.capacity() > 0, "not_a_container", container.term);
  require(container.contents.size() < container.capacity(), "full", container.term);
  return &container;
}

void Objects::place(Thing& thing, Point position) {
  const Point old = std::exchange(thing.position, position);
  std::unique_ptr<Footprint> footprint = footprint_of(*scene_, thing);
  thing.position = old;
  if (const Actor* standing = footprint ? parts_.bodies->one_on(footprint->shape) : nullptr)
    throw Refusal{literal("occupied", standing->term())};
  const bool is_walked_to = thing.resource != nullptr || thing.kind->is_a("place");
  require(footprint || !is_walked_to || scene_->plan().is_open(position), "no_route",
          value_of(position));
  thing.position = position;
  if (thing.footprint) scene_->routes->remove(thing.footprint->barrier);
  if (footprint) footprint->barrier = scene_->routes->add({footprint->shape});
  if (std::exchange(thing.footprint, std::move(footprint)) || thing.footprint)
    parts_.walking->find_new_routes();
}

Thing& Objects::add(std::string name, const Class& kind, const Value& where, Properties own) {
  require(!kind.is_a("actor") && !scene_->is_door(kind), "fixed", Atom{kind.name});
  require(name.empty() || is_plain_name(name), "not_a_name", Value(name));
  require(name.empty() || scene_->named(name) == nullptr, "exists", Atom{name});
  require(scene_->by_name.size() < most_objects, "too_many_objects");
  Thing* container = container_at(kind, where);
  const Point position = scene_->position(where);
  if (name.empty()) {
    for (std::size_t& number = last_numbers_[kind.name];
         name.empty() || scene_->named(name) != nullptr;)
      name = kind.name + std::to_string(++number);
  }
  Thing& thing = scene_->add(name, kind);
  thing.own = std::move(own);
  scene_->attach(thing);
  try {
    place(thing, position);
  } catch (const Refusal&) {
    scene_->remove(thing);
    throw;
  }
  show(thing);
  if (container != nullptr) parts_.products->move(thing, container);
  if (on_change) on_change(thing);
  return thing;
}

void Objects::require_movable(const Thing& thing) const {
  require(thing.actor == nullptr && !scene_->is_door(*thing.kind), "fixed", thing.term);
  const Resource* resource = thing.resource;
  require(thing.order == nullptr && thing.holder == nullptr && thing.job == nullptr &&
              (resource == nullptr || (resource->user == nullptr && resource->queue.empty())),
          "in_use", thing.term);
}

void Objects::move(Thing& thing, const Value& where) {
  require_movable(thing);
  Thing* container = container_at(*thing.kind, where);
  const Point position = scene_->position(where);
  if (thing.kind->is_a("product")) {
    if (on_disturbing) on_disturbing(thing, false);
    parts_.products->move(thing, container);
    thing.position = position;
  } else {
    place(thing, position);
    if (on_disturbing) on_disturbing(thing, false);
  }
  show_place(thing);
  if (!thing.contents.empty()) senses_->show_contents(thing);
  if (on_change) on_change(thing);
}

void Objects::remove(Thing& thing) {
  require_movable(thing);
  require(
      thing.contents.empty() && std::ranges::none_of(scene_->orders,
                                                     [&](const auto& each) {
                                                       const Order& order = each.second;
                                                       return order.resource != nullptr &&
                                                              order.resource == thing.resource &&
                                                              order.stage != Order::Stage::served;
                                                     }),
      "in_use", thing.term);
  if (on_disturbing) on_disturbing(thing, true);
  for (const Percept kind : {Percept::count, Percept::queue, Percept::free_slots})
    senses_->hide(kind, thing.name);
  for (const Percept kind : {Percept::supplies, Percept::property})
    senses_->hide_all(kind, thing.name + " ");
  parts_.products->use_up(thing);
  if (const std::unique_ptr<Footprint> footprint = std::move(thing.footprint))
    scene_->routes->remove(footprint->barrier);
  if (on_change) on_change(thing);
}

void Objects::set(Thing& thing, const std::string& key, const Value& value) {
  const bool is_doors = scene_->is_door(*thing.kind) && is_door_state(key);
  require(is_doors || !is_built_in_property(key, *thing.kind, scene_->version), "built_in",
          Atom{key});
  require(!is_doors || value.is("true", 0) || value.is("false", 0), "not_true_or_false", value);
  require(!has_variable(value), "not_a_value", value);
  const bool was_locked = thing.has("locked");
  thing.own.insert_or_assign(key, value);
  if (scene_->is_declared(thing)) scene_->overridden[thing.number].insert(key);
  show_property(thing, key);
  if (is_doors && thing.footprint) {
    fit_door(thing);
    senses_->look_again();
    if (thing.has("locked") != was_locked) parts_.walking->find_new_routes();
  }
  if (on_change) on_change(thing);
}

// add(Class, Where, Name), or add(Class, Where, Properties, Name). The name may be left open.
void Objects::add(const Attempt& attempt) {
  const Class* kind = is_atom(attempt[0]) ? scene_->taxonomy.find(attempt[0].text()) : nullptr;
  require(kind != nullptr, "not_a_class", attempt[0]);
  const Value& name = attempt.action.items().back();
  const bool is_named = name.kind() != Value::Kind::variable;
  require(!is_named || is_atom(name), "not_a_name", name);
  Properties own;
  if (attempt.action.size() == 4) {
    require(attempt[2].kind() == Value::Kind::list, "not_a_list", attempt[2]);
    for (const Value& each : attempt[2].items()) {
      require(each.kind() == Value::Kind::literal && each.size() == 1 && !has_variable(each),
              "not_a_property", each);
      require(each.text() == "of" || !is_built_in_property(each.text(), *kind, scene_->version),
              "built_in", Atom{each.text()});
      own.insert_or_assign(each.text(), each[0]);
    }
  }
  attempt.answer(add(is_named ? name.text() : "", *kind, attempt[1], std::move(own)).term);
}

// move(Object, Where)
void Objects::move(const Attempt& attempt) {
  move(object(attempt[0]), attempt[1]);
  attempt.done.succeed();
}

void Objects::remove(const Attempt& attempt) {
  remove(object(attempt[0]));
  attempt.done.succeed();
}

// set(Object, Key, Value)
void Objects::set(const Attempt& attempt) {
  require(is_atom(attempt[1]), "not_a_name", attempt[1]);
  set(object(attempt[0]), attempt[1].text(), attempt[2]);
  attempt.done.succeed();
}

Thing& Objects::target_of(const DataAction& action, const Actor& actor, const Value& term) const {
  Thing& thing = object(term);
  require(thing.kind->is_a(action.on->name), "not_a", Atom{action.on->name}, thing.term);
  require(actor.has_skill(action.skill), "unskilled", Atom{action.skill});
  require_reach(actor, thing);
  for (const auto& [key, wanted] : action.requirements) {
    const Value* value = thing.property(key);
    require(is_same_value(value != nullptr ? *value : false, wanted), "unmet", Atom{key});
  }
  return thing;
}

void Objects::perform(const DataAction& action, const Attempt& attempt) {
  Actor& actor = *attempt.actor;
  const Thing& thing = target_of(action, actor, attempt[0]);
  const Value performed = literal("performed", actor.term(), Atom{action.name}, thing.term);
  parts_.activities->begin(actor, {.name = action.name,
                                   .done = attempt.done,
                                   .lasts = action.seconds,
                                   .on_end = performed,
                                   .is_work = true});
}

// performed(Actor, Action, Object)
void Objects::on_performed(const Value& event) {
  const DataAction& action = *std::ranges::find(*actions_, event[1].text(), &DataAction::name);
  Thing& thing = target_of(action, scene_->actor(event[0]), event[2]);
  for (const auto& [key, value] : action.effects) set(thing, key, value);
}

void Objects::archive(SceneArchive& state) { state(last_numbers_); }

}  // namespace conatus::world
