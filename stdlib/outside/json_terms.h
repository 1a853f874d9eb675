// Terms as JSON, losing nothing.
#pragma once

#include <nlohmann/json.hpp>

#include "conatus/value.h"

namespace conatus::outside {

using Json = nlohmann::json;

// Both throw if it cannot be done.
[[nodiscard]] Json to_json(const Value& value);
[[nodiscard]] Value from_json(const Json& json);
// Refuses a line that nests too deeply, before anything recurses over it.
[[nodiscard]] Json parse_line(const std::string& line);

}  // namespace conatus::outside
