#include "stdlib/venue/object_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "runtime/math/elementary.h"
#include "stdlib/world/class_reader.h"

namespace conatus::world {
namespace {

using data::Field;

constexpr std::size_t largest_clique = 2000;
constexpr std::size_t most_pairs = 10'000'000;
constexpr std::size_t most_own_properties = 5'000'000;
// Roughly, with the tables that find them.
constexpr std::size_t bytes_per_object = 520;
constexpr std::size_t bytes_per_resource = 2000;
constexpr std::size_t bytes_per_property = 96;
constexpr std::size_t bytes_per_pair = 48;
// The middle of one of `count` equal parts.
double middle(std::size_t index, std::size_t count) {
  return (static_cast<double>(index) + 0.5) / static_cast<double>(count);
}

class ObjectReader {
 public:
  ObjectReader(World& world, Scene& scene) : world_(&world), scene_(&scene) {}

  void read(const Field& file, const ObjectListener& listener) {
    listener_ = &listener;
    for_each_table(file, "objects", [&](const Field& each) { read_objects(each); });
    for_each_table(file, "relations", [&](const Field& each) { read_relation(each); });
  }

 private:
  [[nodiscard]] Thing& object_named(const Field& name) const {
    Thing* found = scene_->named(name.text());
    if (found == nullptr)
      name.refuse(fmt::format("no object named {} has been declared above", name.text()));
    return *found;
  }

  [[nodiscard]] std::vector<Thing*> instances_of(const Field& name) const {
    return scene_->instances(read_class_name(name, scene_->taxonomy).name);
  }

  void read_objects(const Field& table) {
    const Class& kind = read_class_name(table["class"], scene_->taxonomy);
    const Properties own = read_properties(table, kind,
                                           {"class", "name", "count", "at", "along", "over",
                                            "columns", "around", "radius", "in", "of"},
                                           *scene_);
    const Field* layout = one_of(table, {"at", "along", "over", "around", "in"});
    for (const auto& [key, partner] : {std::pair{"columns", "over"}, {"radius", "around"}}) {
      if (table.find(key) != nullptr && table.find(partner) == nullptr)
        table[key].refuse(fmt::format("{} goes with {}", key, partner));
    }
    const Field* given_count = table.find("count");
    const std::size_t count = given_count != nullptr ? given_count->whole(0, most_objects) : 1;
    const bool is_around = layout != nullptr && layout->key() == "around";
    for (const Thing* centre : is_around ? instances_of(*layout) : std::vector<Thing*>{nullptr}) {
      for (std::size_t index = 0; index < count; ++index) {
        Thing& thing =
            add_object(table, kind, count > 1 || is_around || is_numbered_alone(table, kind));
        give_properties(thing, own, table);
        if (const Field* whole = table.find("of"))
          thing.own.emplace("of", object_named(*whole).term);
        if (centre != nullptr) thing.own.emplace("of", centre->term);
        scene_->attach(thing);
        if (layout != nullptr) {
          lay_out(thing, table, *layout, centre, {index, count});
          if (thing.actor != nullptr) thing.actor->has_position = true;
          (*listener_)(thing, *layout);
        } else if (thing.actor == nullptr || !thing.has("outside")) {
          table.refuse(thing.name + " needs a position: at, along, over, around or in");
        }
      }
    }
  }

  void give_properties(Thing& thing, const Properties& own, const Field& table) {
    own_properties_ += own.size();
    if (own_properties_ > most_own_properties)
      table.refuse(fmt::format("objects may have {} properties in all; give these to a class",
                               most_own_properties));
    scene_->memory.add(own.size() * bytes_per_property);
    thing.own.insert(own.begin(), own.end());
  }

  // A project's agent may be w or w1 when it is the only one, and an actor follows suit.
  [[nodiscard]] bool is_numbered_alone(const Field& table, const Class& kind) {
    const bool has_count = table.find("count") != nullptr;
    const Field* given_name = table.find("name");
    if (scene_->version == 1 || !kind.is_a("actor") || (given_name != nullptr && !has_count))
      return has_count;
    const std::string& name = given_name != nullptr ? given_name->text() : kind.name;
    const bool has_plain = scene_->named(name) == nullptr && world_->declares_agent(name);
    const bool has_numbered =
        world_->declares_agent(name + std::to_string(last_numbers_[name] + 1));
    return has_plain == has_numbered ? has_count : has_numbered;
  }

  Thing& add_object(const Field& table, const Class& kind, bool is_numbered) {
    const Field& place = table.find("name") != nullptr ? table["name"] : table["class"];
    std::string name = place.text();
    check_name(name, place);
    // A second door needs no name, and is door2.
    if (!is_numbered && scene_->version > 1 && table.find("name") == nullptr &&
        !kind.is_a("actor") && scene_->named(name) != nullptr) {
      is_numbered = true;
      last_numbers_.try_emplace(name, 1);
    }
    const std::size_t number = is_numbered ? ++last_numbers_[name] : 0;
    if (is_numbered) name += std::to_string(number);
    if (scene_->named(name) != nullptr) place.refuse("there is already an object named " + name);
    if (scene_->things.size() >= most_objects)
      place.refuse(fmt::format("a world may have {} objects", most_objects));
    scene_->memory.add(
        bytes_per_object + (3 * name.size()) + (is_numbered ? bytes_per_property : 0) +
        (kind.lineage.size() * sizeof(Thing*)) + (kind.is_a("actor") ? sizeof(Actor) : 0) +
        (kind.is_a("resource") ? bytes_per_resource : 0));
    Thing& added = scene_->add(name, kind);
    if (is_numbered || table.find("count") != nullptr)
      added.own.emplace("number", std::max<std::size_t>(number, 1));
    return added;
  }

  void lay_out(Thing& thing, const Field& table, const Field& layout, const Thing* centre,
               std::pair<std::size_t, std::size_t> rank) {
    const auto [index, count] = rank;
    if (layout.key() == "in") return put_in(thing, layout);
    if (layout.key() == "at") {
      thing.position = read_point(layout);
    } else if (layout.key() == "along") {
      const Point first = read_point(layout.items(2)[0]);
      thing.position = between(first, read_point(layout.items(2)[1]), middle(index, count));
    } else if (centre != nullptr) {
      const double radius = table["radius"].number(0, farthest);
      const double angle =
          2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(count);
      thing.position = {centre->position.x + (radius * math::cos(angle)),
                        centre->position.y + (radius * math::sin(angle))};
    } else {
      const Point first = read_point(layout.items(2)[0]);
      const Point last = read_point(layout.items(2)[1]);
      const std::size_t columns = table["columns"].whole(1, most_objects);
      thing.position = {
          std::lerp(first.x, last.x, middle(index % columns, columns)),
          std::lerp(first.y, last.y, middle(index / columns, (count + columns - 1) / columns))};
    }
  }

  void put_in(Thing& thing, const Field& name) {
    Thing& container = object_named(name);
    if (!thing.kind->is_a("product")) name.refuse("only a product can be in something");
    if (container.capacity() == 0) name.refuse(container.name + " is not a container");
    if (container.contents.size() >= container.capacity()) name.refuse(container.name + " is full");
    thing.container = &container;
    container.contents.push_back(&thing);
  }

  void read_relation(const Field& table) {
    table.allow_only({"name", "pairs", "symmetric", "among", "share", "groups"});
    const std::string& name = table["name"].text();
    check_name(name, table["name"]);
    const Field* form = one_of(table, {"pairs", "share", "groups"});
    static_cast<void>(one_of(table, {"pairs", "among"}));
    static_cast<void>(one_of(table, {"symmetric", "among"}));
    if (form != nullptr && form->key() == "pairs") return read_pairs(name, table);
    std::vector<Thing*> members = instances_of(table["among"]);
    if (form != nullptr && form->key() == "groups") {
      count_pairs(members.size(), table);
      return deal(name, std::move(members), *form);
    }
    const double share = form != nullptr ? form->number(0, 1) : 1;
    members.resize(
        static_cast<std::size_t>(std::lround(share * static_cast<double>(members.size()))));
    if (members.size() > largest_clique)
      table["among"].refuse(
          fmt::format("at most {} can all be related to each other", largest_clique));
    count_pairs(members.size() * members.size(), table);
    for (const Thing* one : members) {
      for (const Thing* other : members) {
        if (one != other) scene_->network.add(name, one->name, other->name);
      }
    }
  }

  void count_pairs(std::size_t count, const Field& relation) {
    pairs_ += count;
    if (pairs_ > most_pairs)
      relation.refuse(fmt::format("relations may hold {} pairs in all", most_pairs));
    scene_->memory.add(count * bytes_per_pair);
  }

  // The second of a pair that is not symmetric may be any name, such as that of a group.
  void read_pairs(const std::string& name, const Field& table) {
    const bool is_symmetric = table.find("symmetric") == nullptr || table["symmetric"].truth();
    table["pairs"].for_each_item([&](const Field& pair) {
      scene_->memory.add(2 * bytes_per_pair);
      const std::string& one = object_named(pair.items(2)[0]).name;
      const Field& other = pair.items(2)[1];
      check_name(other.text(), other);
      scene_->network.add(name, one, other.text());
      if (is_symmetric) scene_->network.add(name, object_named(other).name, one);
    });
  }

  // Like cards, after a shuffle, so that the groups are as near to equal as they can be.
  void deal(const std::string& name, std::vector<Thing*> members, const Field& field) {
    const std::vector<Field>& groups = field.items();
    if (groups.empty()) field.refuse("groups needs at least one name");
    for (const Field& group : groups) check_name(group.text(), group);
    for (std::size_t dealt = 0; !members.empty(); ++dealt) {
      Thing*& drawn =
          members[static_cast<std::size_t>(world_->random() * static_cast<double>(members.size()))];
      scene_->network.add(name, drawn->name, groups[dealt % groups.size()].text());
      drawn = members.back();
      members.pop_back();
    }
  }

  World* world_;
  Scene* scene_;
  const ObjectListener* listener_ = nullptr;
  std::map<std::string, std::size_t> last_numbers_;
  std::size_t own_properties_ = 0;
  std::size_t pairs_ = 0;
};

}  // namespace

void read_objects(const Field& file, World& world, Scene& scene, const ObjectListener& listener) {
  ObjectReader(world, scene).read(file, listener);
}

}  // namespace conatus::world
