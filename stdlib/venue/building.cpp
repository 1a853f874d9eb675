#include "stdlib/venue/building.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "runtime/math/elementary.h"
#include "stdlib/world/class_reader.h"

namespace conatus::world {
namespace {

using data::Field;

constexpr double usual_thickness = 0.1;
// How far a door's position may be from the face of its wall.
constexpr double door_tolerance = 0.15;

Path closed(Polygon outline) {
  outline.push_back(outline.front());
  return outline;
}

}  // namespace

Building::Building(const Field& file, Scene& scene) : scene_(&scene) {
  for_each_table(file, "obstacles", [&](const Field& table) {
    table.allow_only({"box", "corners"});
    scene.obstacles.push_back(read_outline(table, "an obstacle"));
    static_cast<void>(scene.routes->add({{scene.obstacles.back()}}));
  });
  for_each_table(file, "rooms", [&](const Field& table) { read_room(table); });
  for_each_table(file, "walls", [&](const Field& table) { read_walls(table); });
}

void Building::count_corners(std::size_t count, const Field& place) {
  constexpr std::size_t most = 100'000;
  constexpr std::size_t most_in_one = 1000;
  constexpr std::size_t bytes_per_corner = 400;
  if (count > most_in_one) place.refuse(fmt::format("one shape may have {} corners", most_in_one));
  corners_ += count;
  if (corners_ > most)
    place.refuse(fmt::format("obstacles, rooms and walls may have {} corners in all", most));
  scene_->memory.add(count * bytes_per_corner);
}

Polygon Building::read_outline(const Field& table, const std::string& subject) {
  const Field* shape = one_of(table, {"box", "corners"});
  if (shape == nullptr) table.refuse(subject + " needs box or corners");
  Polygon outline;
  if (shape->key() == "box") {
    const Box box = read_box(*shape);
    if (box.least.x == box.most.x || box.least.y == box.most.y)
      shape->refuse("this box has no thickness");
    outline = box.corners();
  } else {
    for (const Field& corner : shape->items()) outline.push_back(read_point(corner));
  }
  if (outline.size() < 3) shape->refuse(subject + " needs three corners or more");
  count_corners(outline.size(), *shape);
  return outline;
}

void Building::read_room(const Field& table) {
  table.allow_only({"name", "box", "corners", "walls"});
  const std::string& name = table["name"].text();
  check_name(name, table["name"]);
  if (std::ranges::count(scene_->rooms, Value(Atom{name}), &Room::term) > 0)
    table["name"].refuse("there is already a room named " + name);
  const Room& room = scene_->rooms.emplace_back(Room{Atom{name}, {read_outline(table, "a room")}});
  scene_->room_index.put(scene_->rooms.size() - 1, room.shape.bounds());
  if (const Field* has_walls = table.find("walls"); has_walls != nullptr && has_walls->truth())
    add_walls(closed(room.shape.corners), usual_thickness);
}

void Building::read_walls(const Field& table) {
  table.allow_only({"along", "box", "corners", "thickness"});
  const Field* given = table.find("thickness");
  const double thickness = given != nullptr ? given->number(0.01, 100) : usual_thickness;
  const Field* shape = one_of(table, {"along", "box", "corners"});
  if (shape == nullptr) table.refuse("a wall needs along = [From, To], box or corners");
  if (shape->key() != "along") return add_walls(closed(read_outline(table, "a wall")), thickness);
  Path line;
  for (const Field& point : shape->items()) line.push_back(read_point(point));
  if (length(line) == 0) shape->refuse("a wall goes along two different points or more");
  count_corners(line.size(), *shape);
  add_walls(line, thickness);
}

void Building::add_walls(const Path& line, double thickness) {
  for (std::size_t index = 1; index < line.size(); ++index) {
    if (is_within(line[index - 1], line[index], 0)) continue;
    wall_index_.put(walls_.size(), Box::of(line[index - 1], line[index]).grown(thickness));
    walls_.push_back({{line[index - 1], line[index]}, thickness});
  }
}

// Two rooms may each have a wall there, and it goes through both.
void Building::fit_door(Thing& door, const Field& place) {
  if (walls_.empty()) return;
  const double width = door.amount("width");
  std::vector<Wall*> near;
  std::ranges::transform(wall_index_.all_in(Box{door.position, door.position}.grown(width)),
                         std::back_inserter(near),
                         [&](std::size_t number) { return &walls_[number]; });
  const auto gap = [&](const Wall* wall) {
    return std::pair(distance(wall->line, door.position) - (wall->thickness / 2), wall);
  };
  if (near.empty() || gap(std::ranges::min(near, {}, gap)).first > door_tolerance)
    place.refuse(fmt::format("{} would be at [{}, {}], which is in no wall", door.name,
                             door.position.x, door.position.y));
  const Wall& nearest = *std::ranges::min(near, {}, gap);
  const double along = bearing(nearest.line.from, nearest.line.to);
  double depth = 0;
  for (Wall* wall : near) {
    const auto [from, to] = wall->line;
    const double angle = bearing(from, door.position) - bearing(from, to);
    const double offset = std::abs(distance(from, door.position) * math::sin(angle));
    if (std::abs(math::sin(bearing(from, to) - along)) > 0.1 ||
        offset > (wall->thickness / 2) + door_tolerance)
      continue;
    const double middle = distance(from, door.position) * math::cos(angle);
    wall->doorways.emplace_back(middle - (width / 2), middle + (width / 2));
    depth = std::max(depth, wall->thickness + (2 * offset));
  }
  const double facing = along + (std::numbers::pi / 2);
  door.footprint = std::make_unique<Footprint>(
      Footprint{width, depth, facing, Shape::rectangle(door.position, width, depth, facing)});
}

void Building::finish() {
  for (Wall& wall : walls_) {
    const auto [from, to] = wall.line;
    const double along = bearing(from, to);
    // Its ends reach past its points, so that corners are closed.
    const double end = distance(from, to) + (wall.thickness / 2);
    double start = -wall.thickness / 2;
    std::ranges::sort(wall.doorways);
    wall.doorways.emplace_back(end, end);
    for (const auto& [opens, closes] : wall.doorways) {
      if (const double stop = std::min(opens, end); stop > start + slack) {
        const Shape piece = Shape::rectangle(ahead_of(from, along, (start + stop) / 2),
                                             wall.thickness, stop - start, along);
        scene_->walls.push_back(piece.corners);
        static_cast<void>(scene_->routes->add({piece, true, true}));
      }
      start = std::max(start, closes);
    }
  }
}

}  // namespace conatus::world
