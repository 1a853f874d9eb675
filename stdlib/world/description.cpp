#include "stdlib/world/description.h"

#include <numbers>

#include "stdlib/world/class_reader.h"

namespace conatus::world {
namespace {

// Such as [height(1), of(table1)].
Value list_of(const Properties& properties) {
  std::vector<Value> all;
  all.reserve(properties.size());
  for (const auto& [key, value] : properties) all.push_back(literal(key, value));
  return all;
}

const char* root_of(const Class& kind, std::size_t version) {
  for (const char* root : root_names(version)) {
    if (kind.is_a(root)) return root;
  }
  return "none";
}

}  // namespace

std::vector<Value> describe_setting(const Scene& scene) {
  std::vector<Value> facts;
  for (const std::string& name : scene.taxonomy.names()) {
    const Class& kind = *scene.taxonomy.find(name);
    facts.push_back(
        literal("class", Atom{name}, Atom{root_of(kind, scene.version)}, list_of(kind.properties)));
  }
  if (const std::optional<Box>& room = scene.plan().room())
    facts.push_back(literal("room", value_of(room->least), value_of(room->most)));
  for (const Polygon& obstacle : scene.obstacles)
    facts.push_back(literal("obstacle", value_of(obstacle)));
  for (const Polygon& wall : scene.walls) facts.push_back(literal("wall", value_of(wall)));
  for (const Room& room : scene.rooms)
    facts.push_back(literal("named_room", room.term, value_of(room.shape.corners)));
  if (scene.has_avoidance()) facts.push_back(literal("avoidance", scene.settings.body_radius));
  return facts;
}

std::vector<Value> describe(const Scene& scene, const Thing& thing) {
  const auto [x, y] = scene.position(thing);
  std::vector<Value> facts = {literal("object", thing.term, Atom{thing.kind->name}, x, y)};
  if (thing.own.size() > thing.own.count("number"))
    facts.push_back(literal("properties", thing.term, list_of(thing.own)));
  if (const Footprint* covered = thing.footprint.get()) {
    facts.push_back(literal("footprint", thing.term, covered->width, covered->depth,
                            covered->facing * 180 / std::numbers::pi,
                            Atom{covered->shape.radius > 0 ? "round" : "square"}));
  }
  if (thing.container != nullptr) facts.push_back(literal("in", thing.term, thing.container->term));
  if (thing.actor == nullptr) return facts;
  for (const std::string& relation : scene.network.relations()) {
    for (const std::string& other : scene.network.related(relation, thing.name)) {
      if (scene.named(other) == nullptr)
        facts.push_back(literal("group", thing.term, Atom{relation}, Atom{other}));
    }
  }
  return facts;
}

Value readable(const Value& fact) {
  const bool is_list = fact.kind() == Value::Kind::list;
  if (!is_list && fact.kind() != Value::Kind::literal) return fact;
  if (fact.items().empty())
    return is_list || is_plain_name(fact.text()) ? fact : Value(fact.text());
  std::vector<Value> items;
  items.reserve(fact.items().size());
  for (const Value& item : fact.items()) items.push_back(readable(item));
  return is_list ? Value::list(std::move(items)) : Value::structure(fact.text(), std::move(items));
}

}  // namespace conatus::world
