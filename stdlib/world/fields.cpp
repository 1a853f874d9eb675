#include "stdlib/world/fields.h"

#include <fmt/format.h>

#include <algorithm>

namespace conatus::world {

using data::Field;

Point read_point(const Field& field) {
  const std::vector<Field>& both = field.items(2);
  return {both[0].number(-farthest, farthest), both[1].number(-farthest, farthest)};
}

Box read_box(const Field& field) {
  const Point corner = read_point(field.items(2)[0]);
  return Box::of(corner, read_point(field.items(2)[1]));
}

void for_each_table(const Field& file, std::string_view key,
                    const std::function<void(const Field&)>& visit) {
  const Field* list = file.find(key);
  if (list == nullptr) return;
  if (list->is_table())
    list->refuse(fmt::format("write [[{}]], with two brackets, above each one", key));
  list->for_each_item(visit);
}

const Field* one_of(const Field& table, const std::vector<std::string>& keys) {
  const Field* chosen = nullptr;
  for (const Field& each : table.entries()) {
    if (std::ranges::count(keys, each.key()) == 0) continue;
    if (chosen != nullptr)
      each.refuse(fmt::format("{} and {} cannot go together", chosen->key(), each.key()));
    chosen = &each;
  }
  return chosen;
}

std::vector<Field> one_or_more(const Field& field) {
  return field.is_list() ? field.items() : std::vector{field};
}

}  // namespace conatus::world
