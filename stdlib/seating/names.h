// Rooms, tables, chairs and parties may be named by any term without variables.
#pragma once

#include <string>

#include "conatus/value.h"

namespace conatus::seating {

// One with no open tail.
[[nodiscard]] bool is_list(const Value& value);
[[nodiscard]] bool is_name(const Value& value);
// An atom if `text` can be written as one, and otherwise a string.
[[nodiscard]] Value name_from(const std::string& text);
// AgentSpeak's order, so that party(2) comes before party(10).
[[nodiscard]] bool comes_before(const Value& left, const Value& right);

}  // namespace conatus::seating
