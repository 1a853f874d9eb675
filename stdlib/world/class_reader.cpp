#include "stdlib/world/class_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "stdlib/data/arguments.h"
#include "stdlib/world/senses.h"

namespace conatus::world {
namespace {

using data::Field;

constexpr std::size_t most_of_anything = 1'000'000'000;
constexpr std::size_t most_classes = 10'000;
constexpr std::size_t most_ancestors = 100;
constexpr std::size_t most_properties = 250;

enum class PropertyType : std::uint8_t { time, speed, count, truth, products, topics };

struct BuiltInProperty {
  std::string_view root;
  std::string_view key;
  PropertyType type;
  double usual = 0;
};

constexpr std::array<BuiltInProperty, 12> built_in_properties = {{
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
}};

Value usual_value(const BuiltInProperty& property) {
  if (property.type == PropertyType::truth) return false;
  if (property.type == PropertyType::products) return Value::list({});
  if (property.type != PropertyType::topics) return property.usual;
  std::vector<Value> all;
  all.reserve(topic_names.size());
  for (const char* name : topic_names) all.emplace_back(Atom{name});
  return all;
}

std::vector<Field> one_or_more(const Field& field) {
  return field.is_list() ? field.items() : std::vector{field};
}

Value read_built_in(const Field& field, PropertyType type, const Taxonomy& taxonomy) {
  constexpr double slowest = 1e-6;
  constexpr double longest = 1e9;
  if (type == PropertyType::time) return field.number(0, longest);
  if (type == PropertyType::speed) return field.number(slowest);
  if (type == PropertyType::count) return field.whole(1, most_of_anything);
  if (type == PropertyType::truth) return field.truth();
  std::vector<Value> names;
  for (const Field& item : one_or_more(field)) {
    if (type == PropertyType::products && !read_class_name(item, taxonomy).is_a("product"))
      item.refuse(item.text() + " is not a product");
    if (type == PropertyType::topics && std::ranges::count(topic_names, item.text()) == 0)
      item.refuse(fmt::format("there are no percepts called {}; there are {}", item.text(),
                              fmt::join(topic_names, ", ")));
    names.emplace_back(Atom{item.text()});
  }
  return names;
}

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

void link_classes(const std::vector<Field>& classes, Taxonomy& taxonomy) {
  for (const Field& each : classes) {
    const bool is_root = std::ranges::count(root_names, each.key()) > 0;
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

bool is_built_in_property(const std::string& key) {
  return key == "of" || key == "number" ||
         std::ranges::count(built_in_properties, key, &BuiltInProperty::key) > 0;
}

const Class& read_class_name(const Field& name, const Taxonomy& taxonomy) {
  const Class* found = taxonomy.find(name.text());
  if (found == nullptr)
    name.refuse(fmt::format("unknown class {}; there are {}", name.text(),
                            fmt::join(taxonomy.names(), ", ")));
  return *found;
}

Properties read_properties(const Field& table, const Class& kind, const Taxonomy& taxonomy,
                           std::vector<std::string> other_keys, MemoryCharge& memory) {
  Properties properties;
  for (const BuiltInProperty& each : built_in_properties) {
    if (!kind.is_a(each.root)) continue;
    other_keys.emplace_back(each.key);
    if (const Field* given = table.find(each.key))
      properties.emplace(each.key, read_built_in(*given, each.type, taxonomy));
  }
  other_keys.emplace_back("properties");
  table.allow_only(other_keys);
  if (const Field* free = table.find("properties")) {
    for (const Field& each : data::entries_up_to(*free, most_properties)) {
      check_name(each.key(), each);
      if (is_built_in_property(each.key()))
        each.refuse(each.key() + " is built in, so it goes outside properties");
      properties.emplace(each.key(), read_free_value(each, memory));
    }
  }
  return properties;
}

void read_classes(const Field* classes, Taxonomy& taxonomy, MemoryCharge& memory) {
  for (const char* root : root_names) taxonomy.add(root);
  const std::vector<Field> declared =
      classes != nullptr ? data::entries_up_to(*classes, most_classes) : std::vector<Field>();
  for (const Field& each : declared) {
    check_name(each.key(), each);
    taxonomy.add(each.key());
  }
  link_classes(declared, taxonomy);
  if (const Class* deep = taxonomy.trace_lineages(most_ancestors); deep != nullptr)
    std::ranges::find(declared, deep->name, &Field::key)
        ->refuse(fmt::format("a class may have {} ancestors", most_ancestors));
  for (const Field& each : declared) {
    Class& kind = taxonomy.add(each.key());
    if (std::ranges::count_if(root_names, [&](const char* root) { return kind.is_a(root); }) > 1)
      each.refuse(fmt::format("{} can be only one of {}", kind.name, fmt::join(root_names, ", ")));
    kind.own = read_properties(each, kind, taxonomy, {"is"}, memory);
  }
  taxonomy.inherit();
  for (const std::string& name : taxonomy.names()) {
    Class& kind = taxonomy.add(name);
    for (const BuiltInProperty& each : built_in_properties) {
      if (kind.is_a(each.root)) kind.properties.emplace(each.key, usual_value(each));
    }
  }
}

}  // namespace conatus::world
