#include "stdlib/seating/rooms.h"

#include <fmt/format.h>

#include "stdlib/data/toml.h"
#include "stdlib/seating/names.h"

namespace conatus::seating {
namespace {

constexpr std::size_t newest_version = 1;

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

Room Rooms::Entry::read(const std::string& title,
                        const std::function<Value(const std::string&)>& parameter) {
  if (is_list(description)) return Room(Property::from_terms(title, description));
  if (description.kind() != Value::Kind::string)
    Property(title, description).expect("a file's name or a list of properties");
  const data::Field file =
      data::Field::parse(description.text(), text, [&](const std::string& name) {
        return parameters.insert_or_assign(name, parameter(name)).first->second;
      });
  file.require_version(newest_version);
  return Room(Property::from_toml(title, file));
}

// On a branch, the room takes the settings that other parameters give it.
void Rooms::Entry::archive(Archive& state) {
  state(description, room, text, parameters);
  state.require(room != nullptr);
  const auto is_changed = [&](const auto& each) {
    return state.parameter(each.first) != each.second;
  };
  if (!state.is_restoring() || std::ranges::none_of(parameters, is_changed)) return;
  const Room old =
      read("the room", [this](const std::string& name) { return parameters.at(name); });
  const Room now = read("the room", [&](const std::string& name) { return state.parameter(name); });
  if (old.layout() != now.layout())
    throw Error(fmt::format("these parameters would change the tables of {}, which is open",
                            description.text()));
  room->follow(old, now);
}

void Rooms::open(Context& caller, const Value& name, const Value& description) {
  if (!is_name(name)) Property("Room", name).expect("a name without variables");
  const std::string title = "room " + name.to_string();
  const auto found = entries_.find(name.to_source());
  if (found == entries_.end()) {
    Entry entry = {description};
    if (description.kind() == Value::Kind::string)
      entry.text = caller.read_file(description.text());
    const auto room = entry.room = std::make_shared<Room>(
        entry.read(title, [&](const std::string& each) { return caller.parameter(each); }));
    entries_.emplace(name.to_source(), std::move(entry));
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
