#include "stdlib/world/furniture.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace conatus::world {
namespace {

constexpr double right_angle = std::numbers::pi / 2;

struct Model {
  std::string_view shape;
  double width = 0;  // Zero for what is in nobody's way.
  double depth = 0;
  bool is_round = false;
};

constexpr std::array<Model, 16> models = {{{"box", 0.6, 0.6},
                                           {"pillar", 0.6, 0.6, true},
                                           {"table", 1.1, 1.1, true},
                                           {"high_table", 0.7, 0.7, true},
                                           {"stool", 0.36, 0.36, true},
                                           {"chair", 0.42, 0.42},
                                           {"bed", 0.9, 1.9},
                                           {"counter", 2.2, 0.6},
                                           {"machine", 1.3, 0.7},
                                           {"plant", 0.8, 0.8, true},
                                           {"mark"},
                                           {"door"},
                                           {"parcel"},
                                           {"glass"},
                                           {"cup"},
                                           {"plate"}}};

std::string_view usual_shape(const Thing& thing) {
  if (thing.kind->is_a("place")) return thing.property("of") != nullptr ? "chair" : "mark";
  if (thing.kind->is_a("container")) return "table";
  return thing.resource != nullptr ? "machine" : "box";
}

const Model& model_of(const Thing& thing) {
  const Value* given = thing.property("shape");
  const bool is_named = given != nullptr && given->kind() == Value::Kind::string;
  for (const std::string_view name : {is_named ? std::string_view(given->text()) : "",
                                      std::string_view(thing.kind->name), usual_shape(thing)}) {
    if (const auto* found = std::ranges::find(models, name, &Model::shape); found != models.end())
      return *found;
  }
  return models.front();
}

double size_of(const Thing& thing, std::size_t index, double usual) {
  constexpr double largest = 200;
  const Value* size = thing.property("size");
  if (size != nullptr && size->kind() == Value::Kind::list)
    size = index < size->size() ? &(*size)[index] : nullptr;
  const bool is_given =
      size != nullptr && size->kind() == Value::Kind::number && size->number() > 0;
  return is_given ? std::min(size->number(), largest) : usual;
}

// Toward what it belongs to, or else with its back to a wall close by.
double facing_of(const Scene& scene, const Thing& thing) {
  if (const Value* given = thing.property("facing");
      given != nullptr && given->kind() == Value::Kind::number)
    return given->number() * right_angle / 90;
  if (const Thing* whole = scene.whole_of(thing)) return bearing(thing.position, whole->position);
  const FloorPlan& plan = scene.plan();
  const std::optional<Box>& room = plan.room();
  for (int quarters = 1; quarters <= 8; ++quarters) {
    for (const double facing : {right_angle, -right_angle, 0.0, 2 * right_angle}) {
      const Point behind = ahead_of(thing.position, facing, -0.26 * quarters);
      if (!plan.is_in_sight(thing.position, behind) || (room && !room->holds(behind)))
        return facing;
    }
  }
  return right_angle;
}

void set_shape(Footprint& footprint, const Thing& thing) {
  footprint.shape =
      model_of(thing).is_round && footprint.width == footprint.depth
          ? Shape{{thing.position}, footprint.width / 2}
          : Shape::rectangle(thing.position, footprint.width, footprint.depth, footprint.facing);
}

// A table of no given size leaves room for those who sit at it.
void make_room_for(const Scene& scene, const Thing& seat) {
  constexpr double room_for_knees = 0.07;
  constexpr double narrowest = 0.4;
  const Thing* table = scene.whole_of(seat);
  if (table == nullptr || !table->footprint || !seat.footprint || !seat.kind->is_a("place") ||
      table->property("size") != nullptr || !model_of(*table).is_round)
    return;
  Footprint& top = *table->footprint;
  const double widest =
      2 * (distance(seat.position, table->position) - scene.settings.body_radius - room_for_knees);
  top.width = top.depth = std::max(narrowest, std::min(top.width, widest));
  set_shape(top, *table);
}

}  // namespace

std::unique_ptr<Footprint> footprint_of(const Scene& scene, const Thing& thing) {
  if (!scene.has_avoidance() || thing.actor != nullptr || thing.kind->is_a("product"))
    return nullptr;
  const Model& model = model_of(thing);
  if (model.width == 0) return nullptr;
  auto footprint = std::make_unique<Footprint>(Footprint{
      size_of(thing, 0, model.width), size_of(thing, 1, model.depth), facing_of(scene, thing)});
  set_shape(*footprint, thing);
  return footprint;
}

void furnish(Scene& scene) {
  if (!scene.has_avoidance()) return;
  std::vector<Thing*> pieces;
  for (Thing& thing : scene.things) {
    if (thing.kind->is_a("door")) continue;
    thing.footprint = footprint_of(scene, thing);
    if (thing.footprint) pieces.push_back(&thing);
  }
  for (const Thing* piece : pieces) make_room_for(scene, *piece);
  for (Thing* piece : pieces)
    piece->footprint->barrier = scene.routes->add({piece->footprint->shape});
}

}  // namespace conatus::world
