#include "stdlib/venue/world_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "stdlib/data/arguments.h"
#include "stdlib/jobs/feasibility.h"
#include "stdlib/jobs/job_reader.h"
#include "stdlib/venue/building.h"
#include "stdlib/venue/object_reader.h"
#include "stdlib/world/class_reader.h"
#include "stdlib/world/furniture.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

using data::Field;

constexpr std::size_t newest_version = 2;

void read_avoidance(const Field* table, Settings& settings) {
  constexpr double usual_radius = 0.2;
  constexpr double length_of_arm = 0.6;
  const auto find = [&](const char* key) { return table != nullptr ? table->find(key) : nullptr; };
  if (const Field* ends = find("end_when_done")) settings.ends_when_done = ends->truth();
  if (const Field* avoids = find("avoidance"); avoids != nullptr && !avoids->truth()) return;
  const Field* radius = find("body_radius");
  settings.body_radius = radius != nullptr ? radius->number(0.05, 0.5) : usual_radius;
  settings.reach = length_of_arm;
}

void read_settings(const Field* table, Scene& scene) {
  // The clock ticks in steps while a meeting is pending, so a tiny one would hold it still.
  constexpr double shortest_step = 0.001;
  Settings& settings = scene.settings;
  std::vector<std::string> keys = {"room", "clearance", "step"};
  if (scene.version > 1) {
    keys.insert(keys.end(), {"avoidance", "body_radius", "end_when_done"});
    read_avoidance(table, settings);
  }
  std::optional<Box> room;
  double clearance = 0.3;
  if (table != nullptr) {
    for (const auto& [key, setting] : {std::pair{"near", &settings.near},
                                       {"talking_distance", &settings.talking_distance},
                                       {"reach", &settings.reach},
                                       {"noise_limit", &settings.noise_limit},
                                       {"noise_per_neighbour", &settings.noise_per_neighbour}}) {
      keys.emplace_back(key);
      if (const Field* given = table->find(key)) *setting = given->number(0);
    }
    table->allow_only(keys);
    if (const Field* step = table->find("step"))
      settings.step = step->number(0) == 0 ? 0 : step->number(shortest_step, 3600);
    if (const Field* given = table->find("room")) room = read_box(*given);
    if (const Field* given = table->find("clearance")) clearance = given->number(0.01, farthest);
  }
  scene.routes = std::make_unique<Routes>(settings.body_radius, clearance, room);
}

// Where the things are that somebody has to walk to.
class Placements {
 public:
  explicit Placements(Scene& scene) : scene_(&scene) {}

  // Other things may be obstacles themselves.
  void add(const Thing& thing, const Field& place) {
    if (thing.actor == nullptr && thing.resource == nullptr && !thing.kind->is_a("place")) return;
    if (tables_.empty() || !tables_.back().place.is_same_place(place)) tables_.push_back({place});
    tables_.back().things.push_back(&thing);
  }

  // Before there is furniture, which a body steps out of.
  void refuse_buried() const {
    const FloorPlan& plan = scene_->plan();
    refuse_any("in an obstacle or outside the room", [&](const Thing& thing) {
      return !plan.is_open(thing.position, -plan.body_radius());
    });
  }

  void refuse_unreachable() const {
    if (scene_->plan().is_empty()) return;
    const std::vector<Neighbourhood> all = neighbourhoods_of(*scene_);
    refuse_any("where no actor can get to it", [&](const Thing& thing) {
      return thing.actor == nullptr && !all.empty() &&
             std::ranges::none_of(all, [&](const Neighbourhood& each) {
               return can_get_to(*scene_, each.anywhere, thing);
             });
    });
  }

 private:
  struct Table {
    Field place;
    std::vector<const Thing*> things;
  };

  void refuse_any(const char* fault, const std::function<bool(const Thing&)>& has_it) const {
    for (const auto& [place, things] : tables_) {
      for (const Thing* thing : things) {
        if (has_it(*thing))
          place.refuse(fmt::format("{} would be at [{}, {}], {}", thing->name, thing->position.x,
                                   thing->position.y, fault));
      }
    }
  }

  Scene* scene_;
  std::vector<Table> tables_;
};

Properties read_states(const Field* table, const Class& kind, bool are_set, Scene& scene) {
  constexpr std::size_t most = 250;
  Properties states;
  if (table == nullptr) return states;
  for (const Field& each : data::entries_up_to(*table, most)) {
    check_name(each.key(), each);
    const bool is_doors = kind.is_a("door") && is_door_state(each.key());
    if (are_set && !is_doors && is_built_in_property(each.key(), kind, scene.version))
      each.refuse(each.key() + " is built in, and cannot change");
    states.emplace(each.key(), is_doors ? each.truth() : read_free_value(each, scene.memory));
    if (are_set) scene.changing_properties.insert(each.key());
  }
  return states;
}

DataAction read_action(const Field& table, Scene& scene) {
  check_name(table.key(), table);
  table.allow_only({"on", "requires", "sets", "skill", "time"});
  const Class& kind = read_class_name(table["on"], scene.taxonomy);
  DataAction action = {table.key(), table, &kind,
                       read_states(table.find("requires"), kind, false, scene),
                       read_states(table.find("sets"), kind, true, scene)};
  if (const Field* time = table.find("time")) action.seconds = time->number(0, longest_time);
  if (const Field* skill = table.find("skill")) {
    action.skill = skill->text();
    if (std::ranges::none_of(scene.actors,
                             [&](const Actor& each) { return each.has_skill(action.skill); }))
      skill->refuse("no actor has the skill " + action.skill);
  }
  return action;
}

void check_keys(const Field& file, std::size_t version) {
  std::vector<std::string> keys = {"version", "settings",  "classes",
                                   "objects", "obstacles", "relations"};
  for (const char* key : {"walls", "rooms", "actions", "jobs", "arrivals"}) {
    if (version == 1 && file.find(key) != nullptr)
      file[key].refuse(fmt::format("a world with {} starts with version = 2", key));
    if (version > 1) keys.emplace_back(key);
  }
  file.allow_only(keys);
}

}  // namespace

WorldFile::WorldFile(World& world, const std::string& name) {
  constexpr std::size_t most_actions = 1000;
  const Field file = Field::parse(name, world.read_file(name), [&](const std::string& parameter) {
    Value value = world.parameter(parameter);
    outline.note_parameter(parameter, value);
    return value;
  });
  file.require_version(newest_version);
  scene.clock = &world;
  scene.version = file["version"].whole(1, newest_version);
  check_keys(file, scene.version);
  // It is the first draw, so that the work is the same whoever is there to do it.
  if (scene.version > 1)
    random = data::RandomStream(static_cast<std::uint64_t>(world.random() * 0x1p53));
  read_settings(file.find("settings"), scene);
  Building building(file, scene);
  read_classes(file.find("classes"), scene);
  Placements placements(scene);
  read_objects(file, world, scene, [&](Thing& thing, const Field& place) {
    placements.add(thing, place);
    if (scene.is_door(*thing.kind)) building.fit_door(thing, place);
  });
  scene.declared = scene.things.size();
  building.finish();
  placements.refuse_buried();
  if (scene.version == 1) return;
  furnish(scene);
  placements.refuse_unreachable();
  scene.changing_properties = {"locked", "open"};
  if (const Field* tables = file.find("actions")) {
    for (const Field& table : data::entries_up_to(*tables, most_actions))
      actions.push_back(read_action(table, scene));
  }
  read_jobs(file, scene, board);
}

}  // namespace conatus::world
