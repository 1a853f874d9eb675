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

}  // namespace

void Rooms::open(Context& caller, const Value& name, const Value& description) {
  if (!is_name(name)) Property("Room", name).expect("a name without variables");
  const std::string title = "room " + name.to_string();
  const auto found = entries_.find(name.to_source());
  if (found == entries_.end()) {
    entries_.emplace(name.to_source(), Entry{description, read_room(caller, title, description)});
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
