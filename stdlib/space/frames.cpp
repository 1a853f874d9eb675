#include "stdlib/space/frames.h"

#include <fmt/format.h>

#include <numeric>

#include "runtime/math/read_number.h"

namespace conatus::space {
namespace {

// For what an agent does not have.
const Value& blank_item() {
  static const auto* const blank = new Value(Value::list({}));
  return *blank;
}

// A picture needs no more than five figures, and the text is a third as long.
double for_drawing(double number) {
  if (number == std::floor(number) || std::isnan(number)) return number;
  const std::string text = fmt::format("{:.5g}", number);
  math::read_number(text, number);
  return number;
}

Value list_field(const char* name, const std::vector<Slot>& slots, const auto& item_of) {
  std::vector<Value> items;
  items.reserve(slots.size());
  for (const Slot slot : slots) items.push_back(item_of(slot));
  return literal(name, Value::list(std::move(items)));
}

Value published_field(const Published& published, const std::vector<Slot>& slots) {
  std::vector<Value> columns;
  for (const auto& [key, column] : published.by_key()) {
    const auto item_of = [&, &values = *column](Slot slot) {
      if (values.at(slot).label == Shown::nothing) return blank_item();
      if (values.at(slot).label == Shown::numeric)
        return Value(for_drawing(values.at(slot).number));
      const Value value = published.value_of(values.at(slot));
      const bool is_compound = value.kind() == Value::Kind::list ||
                               (value.kind() == Value::Kind::literal && value.size() > 0);
      return is_compound ? Value(value.to_string()) : value;
    };
    columns.push_back(literal("column", literal("key", key), list_field("values", slots, item_of)));
  }
  return literal("published", columns);
}

void add_place_fields(const Spaces& spaces, const std::vector<Slot>& slots,
                      std::vector<Value>& fields) {
  if (const Grid* grid = spaces.grid.get()) {
    const GridShape& shape = grid->shape();
    const bool is_hexagonal = shape.neighbours == GridShape::Neighbours::six;
    fields.push_back(
        literal(is_hexagonal ? "hexagons" : "squares", std::vector{shape.width, shape.height}));
    fields.push_back(list_field("cells", slots, [&](Slot slot) {
      const Cell cell = grid->occupancy().cell_of(slot);
      return cell != none ? Value(cell) : blank_item();
    }));
  }
  if (const Plane* plane = spaces.plane.get()) {
    const Point size = plane->size();
    fields.push_back(literal("plane", std::vector{size.x, size.y}));
    for (const auto& [name, axis] : {std::pair("x", &Point::x), std::pair("y", &Point::y)}) {
      fields.push_back(list_field(name, slots, [&, along = axis](Slot slot) {
        const std::optional<Point> point = plane->find(slot);
        return point ? Value(for_drawing(*point.*along)) : blank_item();
      }));
    }
  }
  if (const Network* network = spaces.network.get())
    fields.push_back(
        list_field("nodes", slots, [&](Slot slot) { return network->has(slot) ? 1 : 0; }));
}

}  // namespace

void Frames::note(const Changes& changes) {
  for (const Published::Change& each : changes.values) agents_.add(each.slot);
  for (const auto& [slot, from] : changes.on_grid) agents_.add(slot);
  for (const Plane::Move& each : changes.on_plane) agents_.add(each.slot);
  for (const Slot slot : changes.gone) agents_.add(slot);
  for (const auto& [one, other] : changes.links)
    one == other ? agents_.add(one) : void(links_.insert(std::minmax(one, other)));
  for (const Layers::Request& each : changes.in_layers) {
    if (each.layer >= layers_.size()) layers_.resize(each.layer + 1);
    LayerNews& news = layers_[each.layer];
    each.is_for_every_cell() ? void(news.is_whole = true) : news.cells.add(each.cell);
  }
}

std::size_t Frames::size_of_news(const Spaces& spaces) const {
  std::size_t size = agents_.size() + links_.size();
  for (const LayerNews& each : layers_)
    size += each.is_whole ? spaces.grid->shape().cells() : each.cells.size();
  return size;
}

std::optional<Value> Frames::take(const Spaces& spaces, const ServiceHost& host) {
  const std::size_t news = size_of_news(spaces);
  if ((news == 0 && !is_whole_due_) || (!spaces.grid && !spaces.plane && !spaces.network))
    return std::nullopt;
  since_whole_ += news;
  const std::size_t everything =
      spaces.members.present() + (spaces.network ? spaces.network->link_count() : 0) +
      (spaces.grid ? spaces.layers.all().size() * spaces.grid->shape().cells() : 0);
  const bool is_whole = std::exchange(is_whole_due_, false) || since_whole_ > everything;
  std::vector<Slot> slots = agents_.take();
  if (is_whole) {
    since_whole_ = 0;
    slots.resize(spaces.members.size());
    std::iota(slots.begin(), slots.end(), 0);
    std::erase_if(slots, [&](Slot slot) { return !spaces.members.is_present(slot); });
  }
  std::vector<Value> fields = {
      literal("whole", is_whole), list_field("ids", slots, [](Slot slot) { return slot; }),
      list_field(
          "names", slots,
          [&](Slot slot) { return std::string(host.name_of(spaces.members.agent_at(slot))); }),
      published_field(spaces.published, slots)};
  add_place_fields(spaces, slots, fields);
  if (spaces.grid) fields.push_back(layer_field(spaces, is_whole));
  if (spaces.network) add_link_fields(*spaces.network, is_whole, fields);
  links_.clear();
  return Value::structure("space", std::move(fields));
}

Value Frames::layer_field(const Spaces& spaces, bool is_whole) {
  std::vector<Value> records;
  layers_.resize(spaces.layers.all().size());
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Layers::Layer& layer = spaces.layers.all()[index];
    const Value name = literal("name", layer.name);
    const std::vector<Cell> cells = layers_[index].cells.take();
    if (std::exchange(layers_[index].is_whole, false) || is_whole) {
      std::vector<double> values = layer.values;
      std::ranges::transform(values, values.begin(), for_drawing);
      records.push_back(literal("layer", name, literal("values", values)));
    } else if (!cells.empty()) {
      records.push_back(literal(
          "layer", name, literal("cells", cells),
          list_field("values", cells, [&](Cell cell) { return for_drawing(layer.values[cell]); })));
    }
  }
  return literal("layers", records);
}

void Frames::add_link_fields(const Network& network, bool is_whole,
                             std::vector<Value>& fields) const {
  std::vector<Slot> made;
  std::vector<Slot> broken;
  if (is_whole) {
    for (const Link& link : network.links()) made.insert(made.end(), {link.one, link.other});
  } else {
    for (const auto& [one, other] : links_) {
      network.weight(one, other) ? made.insert(made.end(), {one, other})
                                 : broken.insert(broken.end(), {one, other});
    }
  }
  fields.push_back(literal("linked", made));
  fields.push_back(literal("unlinked", broken));
}

}  // namespace conatus::space
