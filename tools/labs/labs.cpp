#include "tools/labs/labs.h"

#include <nlohmann/json.hpp>

namespace conatus::engine::labs {

Labs make_labs() {
  return [](const nlohmann::json& request) { return request; };
}

}  // namespace conatus::engine::labs
