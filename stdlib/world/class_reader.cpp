#include "stdlib/world/class_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "stdlib/data/arguments.h"
#include "stdlib/world/percepts.h"

namespace conatus::world {
namespace {

using data::Field;

constexpr std::size_t most_of_anything = 1'000'000'000;
constexpr std::size_t most_classes = 10'000;
constexpr std::size_t most_ancestors = 100;
constexpr std::size_t most_properties = 250;

enum class PropertyType : std::uint8_t {
  time,
  speed,
  count,
  truth,
  products,
  topics,
  skills,
  shifts,
  width
};

struct BuiltInProperty {
  std::string_view root;
  std::string_view key;
  PropertyType type;
  double usual = 0;
  std::size_t since_version = 1;
};

constexpr std::array<BuiltInProperty, 17> built_in_properties = {{
    {"actor", "speed", PropertyType::speed, 1},
    {"actor", "hands", PropertyType::count, 2},
    {"actor", "attend_time", PropertyType::time, 2},
    {"actor", "give_time", PropertyType::time, 2},
    {"actor", "chat_time", PropertyType::time, 4},
    {"actor", "outside", PropertyType::truth},
    {"actor", "perceives", PropertyType::topics},
    {"resource", "use_time", PropertyType::time, 1},
    {"resource", "slots", PropertyType::count, 1},
    {"resource", "supplies", PropertyType::products},
    {"product", "consume_time", PropertyType::time, 30},
    {"container", "capacity", PropertyType::count, most_of_anything},
    {"actor", "skills", PropertyType::skills, 0, 2},
    {"actor", "shift", PropertyType::shifts, 0, 2},
    {"door", "open", PropertyType::truth, 1, 2},
    {"door", "locked", PropertyType::truth, 0, 2},
    {"door", "width", PropertyType::width, 1.2, 2},
}};

bool applies(const BuiltInProperty& property, const Class& kind, std::size_t version) {
  return property.since_version <= version && kind.is_a(property.root);
}

Value usual_value(const BuiltInProperty& property, std::size_t version) {
  using enum PropertyType;
  if (property.type == truth) return property.usual != 0;
  if (property.type == products || property.type == skills || property.type == shifts)
    return Value::list({});
  if (property.type != topics) return property.usual;
  std::vector<Value> all;
  all.reserve(topic_names.size());
  for (const char* name :
       std::span(topic_names).first(version == 1 ? topics_of_version_1 : topic_names.size()))
    all.emplace_back(Atom{name});
  return all;
}

// One [From, To], or a list of them.
Value read_shifts(const Field& field) {
  const bool is_one = !field.items().empty() && !field.items().front().is_list();
  std::vector<Value> shifts;
  double last_end = -1;
  for (const Field& shift : is_one ? std::vector{field} : field.items()) {
    const double from = shift.items(2)[0].number(0, longest_time);
    const double to = shift.items(2)[1].number(0, longest_time);
    if (to <= from) shift.refuse("a shift is [From, To] in seconds, and ends after it begins");
    if (from < std::exchange(last_end, to)) shift.refuse("this shift begins before the last ends");
    shifts.push_back(Value::list({from, to}));
  }
  return shifts;
}

Value read_built_in(const Field& field, PropertyType type, const Taxonomy& taxonomy) {
  constexpr double slowest = 1e-6;
  if (type == PropertyType::time) return field.number(0, longest_time);
  if (type == PropertyType::speed) return field.number(slowest);
  if (type == PropertyType::count) return field.whole(1, most_of_anything);
  if (type == PropertyType::truth) return field.truth();
  if (type == PropertyType::shifts) return read_shifts(field);
  if (type == PropertyType::width) return field.number(0.1, 100);
  std::vector<Value> names;
  for (const Field& item : one_or_more(field)) {
    if (type == PropertyType::products && !read_class_name(item, taxonomy).is_a("product"))
      item.refuse(item.text() + " is not a product");
    if (type == PropertyType::topics && std::ranges::count(topic_names, item.text()) == 0)
      item.refuse(fmt::format("there are no percepts called {}; there are {}", item.text(),
                              fmt::join(topic_names, ", ")));
    if (type == PropertyType::skills) check_name(item.text(), item);
    names.emplace_back(Atom{item.text()});
  }
  return names;
}

void link_classes(const std::vector<Field>& classes, Taxonomy& taxonomy, std::size_t version) {
  for (const Field& each : classes) {
    const bool is_root = std::ranges::count(root_names(version), each.key()) > 0;
    const Field* parents = each.find("is");
    if (parents == nullptr) continue;
    if (is_root) parents->refuse(each.key() + " is built in, and has no parent");
    std::vector<const Class*>& known = taxonomy.add(each.key()).parents;
    for (const Field& name : one_or_more(*parents)) {
      const Class* parent = &read_class_name(name, taxonomy);
      if (std::ranges::count(known, parent) == 0) known.push_back(parent);
    }
  }
  const std::vector<std::string> cycle = taxonomy.find_cycle();
  for (const Field& each : classes) {
    if (std::ranges::count(cycle, each.key()) > 0)
      each.refuse(fmt::format("these classes inherit in a cycle: {}", fmt::join(cycle, ", ")));
  }
}

}  // namespace

Value read_free_value(const Field& field, MemoryCharge& memory) {
  constexpr std::size_t bytes_unless_number = 224;
  memory.add(sizeof(Value));
  if (field.is_number()) return field.number();
  memory.add(bytes_unless_number + (field.is_text() ? field.text().size() : 0));
  if (field.is_truth()) return field.truth();
  if (!field.is_list()) return field.text();
  std::vector<Value> items;
  field.for_each_item([&](const Field& item) { items.push_back(read_free_value(item, memory)); });
  return Value::list(std::move(items));
}

bool is_plain_name(const std::string& name) {
  // Bytes outside ASCII are letters, as they are in atoms.
  const auto is_letter = [](unsigned char each) {
    return std::isalnum(each) != 0 || each == '_' || each > 127;
  };
  const auto first = static_cast<unsigned char>(name.empty() ? ' ' : name.front());
  return std::ranges::all_of(name, is_letter) && (std::islower(first) != 0 || first > 127);
}

void check_name(const std::string& name, const Field& place) {
  if (!is_plain_name(name))
    place.refuse(fmt::format(
        "a name is a small letter and then letters, digits or _, but got \"{}\"", name));
}

// Those of version 1 are kept from every class.
bool is_built_in_property(const std::string& key, const Class& kind, std::size_t version) {
  return key == "of" || key == "number" ||
         std::ranges::any_of(built_in_properties, [&](const BuiltInProperty& each) {
           return each.key == key && (each.since_version == 1 || applies(each, kind, version));
         });
}

const Class& read_class_name(const Field& name, const Taxonomy& taxonomy) {
  const Class* found = taxonomy.find(name.text());
  if (found == nullptr)
    name.refuse(fmt::format("unknown class {}; there are {}", name.text(),
                            fmt::join(taxonomy.names(), ", ")));
  return *found;
}

Properties read_properties(const Field& table, const Class& kind,
                           std::vector<std::string> other_keys, Scene& scene) {
  Properties properties;
  for (const BuiltInProperty& each : built_in_properties) {
    if (!applies(each, kind, scene.version)) continue;
    other_keys.emplace_back(each.key);
    if (const Field* given = table.find(each.key))
      properties.emplace(each.key, read_built_in(*given, each.type, scene.taxonomy));
  }
  other_keys.emplace_back("properties");
  table.allow_only(other_keys);
  if (const Field* free = table.find("properties")) {
    for (const Field& each : data::entries_up_to(*free, most_properties)) {
      check_name(each.key(), each);
      if (!is_built_in_property(each.key(), kind, scene.version)) {
        properties.emplace(each.key(), read_free_value(each, scene.memory));
      } else if (!is_door_state(each.key()) ||
                 !properties.emplace(each.key(), each.truth()).second) {
        each.refuse(each.key() + " is built in, so it goes outside properties");
      }
    }
  }
  return properties;
}

void read_classes(const Field* classes, Scene& scene) {
  Taxonomy& taxonomy = scene.taxonomy;
  const std::span<const char* const> roots = root_names(scene.version);
  for (const char* root : roots) taxonomy.add(root);
  const std::vector<Field> declared =
      classes != nullptr ? data::entries_up_to(*classes, most_classes) : std::vector<Field>();
  for (const Field& each : declared) {
    check_name(each.key(), each);
    taxonomy.add(each.key());
  }
  link_classes(declared, taxonomy, scene.version);
  if (const Class* deep = taxonomy.trace_lineages(most_ancestors); deep != nullptr)
    std::ranges::find(declared, deep->name, &Field::key)
        ->refuse(fmt::format("a class may have {} ancestors", most_ancestors));
  for (const Field& each : declared) {
    Class& kind = taxonomy.add(each.key());
    if (std::ranges::count_if(roots, [&](const char* root) { return kind.is_a(root); }) > 1)
      each.refuse(fmt::format("{} can be only one of {}", kind.name, fmt::join(roots, ", ")));
    kind.own = read_properties(each, kind, {"is"}, scene);
  }
  taxonomy.inherit();
  for (const std::string& name : taxonomy.names()) {
    Class& kind = taxonomy.add(name);
    for (const BuiltInProperty& each : built_in_properties) {
      if (applies(each, kind, scene.version))
        kind.properties.emplace(each.key, usual_value(each, scene.version));
    }
  }
}

}  // namespace conatus::world
