// What the viewer's posture and navigation labs ask of the libraries.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

namespace conatus::engine::labs {

// Answers a command whose name starts with "lab.", on any thread. Throws Error.
using Labs = std::function<nlohmann::json(const nlohmann::json& request)>;

[[nodiscard]] Labs make_labs();

}  // namespace conatus::engine::labs
