#include "stdlib/seating/rooms.h"

#include <fmt/format.h>

#include "stdlib/data/toml.h"
#include "stdlib/seating/names.h"

namespace conatus::seating {
namespace {

constexpr std::size_t newest_version = 1;

std::shared_ptr<Room> read_room(Context& caller, const std::string& title,
                                const Value& description) {
  if (is_list(description)) return std::make_shared<Room>(Property::from_terms(title, description));
  if (description.kind() != Value::Kind::string)
    Property(title, description).expect("a file's name or a list of properties");
  const data::Field file =
      data::Field::parse(description.text(), caller.read_file(description.text()),
                         [&](const std::string& name) { return caller.parameter(name); });
  file.require_version(newest_version);
  return std::make_shared<Room>(Property::from_toml(title, file));
}

// For the trace.
Value opening_of(const Value& name, const Room& room) {
  const Layout& layout = room.layout();
  std::vector<Value> tables;
  for (const Table& table : layout.tables) {
    std::vector<Value> chairs;
    chairs.reserve(table.chairs.size());
    for (const Chair& chair : table.chairs) {
      chairs.push_back(literal("chair", literal("name", chair.name),
                               literal("position", chair.position.term())));
    }
    tables.push_back(literal("table", literal("name", table.name),
                             literal("position", table.position.term()),
                             literal("bar", table.is_bar), literal("chairs", chairs)));
  }
  std::vector<Value> fields = {literal("room", name),
                               literal("corner", layout.corner.term()),
                               literal("size", layout.size.term()),
                               literal("entrance", layout.entrance.term()),
                               literal("speed", room.settings().walking_speed),
                               literal("tables", tables)};
  if (layout.counter) fields.push_back(literal("counter", layout.counter->term()));
  return Value::structure("room_opened", std::move(fields));
}

}  // namespace

void Rooms::open(Context& caller, const Value& name, const Value& description) {
  if (!is_name(name)) Property("Room", name).expect("a name without variables");
  const std::string title = "room " + name.to_string();
  const auto found = entries_.find(name.to_source());
  if (found == entries_.end()) {
    const std::shared_ptr<Room> room = read_room(caller, title, description);
    entries_.emplace(name.to_source(), Entry{description, room});
    if (caller.is_traced()) caller.trace(opening_of(name, *room));
  } else if (found->second.description != description) {
    throw Error(title + " is already open, with another description");
  }
}

const std::shared_ptr<Room>& Rooms::operator[](const Value& name) const {
  const auto found = entries_.find(name.to_source());
  if (found == entries_.end())
    throw Error(fmt::format("there is no room {}; seating.open makes one", name.to_string()));
  return found->second.room;
}

}  // namespace conatus::seating
