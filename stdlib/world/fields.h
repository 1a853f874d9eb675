// The forms that recur in a world file.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "stdlib/data/toml.h"
#include "stdlib/floor/geometry.h"

namespace conatus::world {

[[nodiscard]] Point read_point(const data::Field& field);
[[nodiscard]] Box read_box(const data::Field& field);
void for_each_table(const data::Field& file, std::string_view key,
                    const std::function<void(const data::Field&)>& visit);
// The one of `keys` that the table has, if it has any.
[[nodiscard]] const data::Field* one_of(const data::Field& table,
                                        const std::vector<std::string>& keys);
// A list's items, or else the field alone.
[[nodiscard]] std::vector<data::Field> one_or_more(const data::Field& field);

}  // namespace conatus::world
