// How agents name workspaces and artifacts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "conatus/value.h"

namespace conatus::stdlib::artifacts {

// Workspaces and artifacts are numbered together, and no number is used again.
using Id = std::uint64_t;

// An atom, so that it can be sent and saved. It is spelled as in CArtAgO.
[[nodiscard]] Value term_of(Id id);
[[nodiscard]] std::optional<Id> id_in(const Value& term);

// A string's characters, or any other term as it prints.
[[nodiscard]] std::string name_in(const Value& term);
// The term that a name spells, such as an atom, or else a string.
[[nodiscard]] Value term_of_name(const std::string& name);

// The full path, such as /main/shop, of one that may be relative to `current`.
[[nodiscard]] std::string resolve_path(const std::string& current, const std::string& path);
[[nodiscard]] inline std::string last_part(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace conatus::stdlib::artifacts
