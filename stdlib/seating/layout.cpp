#include "stdlib/seating/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <set>

#include "runtime/math/elementary.h"
#include "stdlib/seating/names.h"
#include "stdlib/seating/settings.h"

namespace conatus::seating {
namespace {

constexpr double farthest_coordinate = 1e6;
constexpr std::size_t most_tables = 10'000;
constexpr std::size_t most_chairs = 100'000;

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

double fraction_or(const Property& table, std::string_view key, double usual) {
  const Property* given = table.find(key);
  return given != nullptr ? given->fraction() : usual;
}

bool is_marked(const Property& table, std::string_view key) {
  const Property* given = table.find(key);
  return given != nullptr && given->truth();
}

double read_view(const Property& view) {
  constexpr std::array views = {1.0, 0.5, 0.0};
  return view.is_word() ? views.at(view.choice({"window", "overview", "none"})) : view.fraction();
}

// Evenly round the table, to the millimetre.
std::vector<Chair> ring_of_chairs(const Table& table, std::size_t count, double radius) {
  const bool is_plain = Property("name", table.name).is_word();
  const std::string stem = is_plain ? table.name.text() : table.name.to_string();
  const auto rounded = [](double metres) { return std::round(metres * 1000) / 1000; };
  std::vector<Chair> chairs;
  for (std::size_t index = 0; index < count; ++index) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(count);
    chairs.push_back({name_from(fmt::format("{}_{}", stem, index + 1)),
                      {rounded(table.position.x + (radius * math::cos(angle))),
                       rounded(table.position.y + (radius * math::sin(angle)))}});
  }
  return chairs;
}

std::vector<Chair> read_chairs(const Property& given, const Table& table) {
  constexpr double usual_radius = 0.6;
  std::vector<Chair> chairs;
  for (const Property& part : given.parts()) {
    if (part.key() == "chair") chairs.push_back({part.name(), Point::read(part)});
  }
  const Property* seats = given.find("seats");
  if (seats == nullptr) {
    if (chairs.empty())
      given.refuse(fmt::format("table {} needs seats or chairs", table.name.to_string()));
    return chairs;
  }
  const std::size_t count = seats->whole(1, most_seats);
  if (chairs.empty()) {
    const Property* radius = given.find("radius");
    return ring_of_chairs(
        table, count, radius != nullptr ? radius->number(0, farthest_coordinate) : usual_radius);
  }
  if (count != chairs.size())
    seats->expect(fmt::format("to be the number of its chairs, {}", chairs.size()));
  return chairs;
}

Table read_table(const Property& given, const Layout& layout) {
  given.allow_only({"position", "seats", "radius", "chair", "bar", "outdoors", "view", "access",
                    "perimeter", "privacy", "distance"});
  Table table{given.name(), Point::read(given["position"])};
  table.is_bar = is_marked(given, "bar");
  table.is_outdoors = is_marked(given, "outdoors");
  if (!table.is_outdoors && layout.distance_to_wall(table.position) < -rounding) {
    given["position"].expect(
        fmt::format("to be in the room of {} by {} with its corner at {}, unless outdoors is true",
                    layout.size.x, layout.size.y, layout.corner.term().to_string()));
  }
  table.chairs = read_chairs(given, table);
  if (const Property* view = given.find("view")) table.view = read_view(*view);
  table.access = fraction_or(given, "access", 1);
  return table;
}

double farthest_table(const Layout& layout, Point from) {
  double farthest = 0;
  for (const Table& table : layout.tables)
    farthest = std::max(farthest, distance(from, table.position));
  return farthest;
}

double closeness_to_walls(const Layout& layout, Point at) {
  const double half_width = std::min(layout.size.x, layout.size.y) / 2;
  const double to_wall = layout.distance_to_wall(at);
  return half_width > 0 ? std::clamp(1 - (to_wall / half_width), 0.0, 1.0) : 0;
}

// `given` has the description of each table.
void add_features(Layout& layout, const std::vector<const Property*>& given) {
  const double from_entrance = farthest_table(layout, layout.entrance);
  const double from_counter = layout.counter ? farthest_table(layout, *layout.counter) : 0;
  for (std::size_t index = 0; index < given.size(); ++index) {
    Table& table = layout.tables[index];
    const Property& authored = *given[index];
    const Point at = table.position;
    table.perimeter = fraction_or(authored, "perimeter", closeness_to_walls(layout, at));
    table.remoteness =
        fraction_or(authored, "distance", share(distance(at, layout.entrance), from_entrance));
    const double quiet = layout.counter ? share(distance(at, *layout.counter), from_counter) : 1;
    table.privacy =
        fraction_or(authored, "privacy", table.is_bar ? 0 : std::min(table.remoteness, quiet));
    table.gap = std::numeric_limits<double>::infinity();
    for (const Table& other : layout.tables) {
      if (&other != &table) table.gap = std::min(table.gap, distance(at, other.position));
    }
  }
}

}  // namespace

Point Point::read(const Property& given) {
  const auto [x, y] = given.numbers<2>({"x", "y"}, -farthest_coordinate, farthest_coordinate);
  return {x, y};
}

// Unlike math::hypot, a square root is the same on every machine.
double distance(Point from, Point to) {
  const double across = to.x - from.x;
  const double along = to.y - from.y;
  return std::sqrt((across * across) + (along * along));
}

std::vector<std::string_view> Layout::keys() {
  return {"size", "corner", "entrance", "counter", "table"};
}

Layout Layout::read(const Property& room) {
  const auto [width, depth] = room["size"].numbers<2>({"width", "depth"}, 0, farthest_coordinate);
  Layout layout{.size = {width, depth}, .entrance = Point::read(room["entrance"])};
  if (const Property* corner = room.find("corner")) layout.corner = Point::read(*corner);
  if (const Property* counter = room.find("counter")) layout.counter = Point::read(*counter);
  std::vector<const Property*> given;
  std::set<std::string> chair_names;
  for (const Property& part : room.parts()) {
    if (part.key() != "table") continue;
    given.push_back(&part);
    for (const Chair& chair : layout.tables.emplace_back(read_table(part, layout)).chairs) {
      if (!chair_names.insert(chair.name.to_source()).second)
        part.refuse(fmt::format("chair {} is at two tables", chair.name.to_string()));
    }
    if (given.size() > most_tables || chair_names.size() > most_chairs)
      part.refuse(fmt::format("a room may have {} tables and {} chairs", most_tables, most_chairs));
  }
  if (given.empty()) room.refuse(room.key() + " has no table");
  add_features(layout, given);
  return layout;
}

double Layout::distance_to_wall(Point at) const {
  const Point inside = {at.x - corner.x, at.y - corner.y};
  return std::min({inside.x, inside.y, size.x - inside.x, size.y - inside.y});
}

std::size_t Layout::index_of(const Value& table) const {
  const auto found =
      std::ranges::find_if(tables, [&](const Table& each) { return each.name == table; });
  if (found == tables.end()) throw Error("there is no table " + table.to_string());
  return static_cast<std::size_t>(found - tables.begin());
}

}  // namespace conatus::seating
