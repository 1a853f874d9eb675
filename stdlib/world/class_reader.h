// Reads the taxonomy of a world file, and the properties of classes and objects.
#pragma once

#include <string>
#include <vector>

#include "stdlib/world/fields.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

// It reads as an atom without quotes.
[[nodiscard]] bool is_plain_name(const std::string& name);
// `classes` is null if the file declares none.
void read_classes(const data::Field* classes, Scene& scene);
// Of a class, or of an object of that class. The table may also have `other_keys`.
[[nodiscard]] Properties read_properties(const data::Field& table, const Class& kind,
                                         std::vector<std::string> other_keys, Scene& scene);
// Of a property that is not built in.
[[nodiscard]] Value read_free_value(const data::Field& field, MemoryCharge& memory);
[[nodiscard]] const Class& read_class_name(const data::Field& name, const Taxonomy& taxonomy);
// Refuses one that agents could not write as an atom.
void check_name(const std::string& name, const data::Field& place);
[[nodiscard]] bool is_built_in_property(const std::string& key, const Class& kind,
                                        std::size_t version);
// They are the built-in properties that can change.
[[nodiscard]] inline bool is_door_state(std::string_view key) {
  return key == "open" || key == "locked";
}

}  // namespace conatus::world
