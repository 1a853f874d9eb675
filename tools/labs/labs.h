// What the viewer's posture and navigation labs ask of the libraries.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <stop_token>

#include "runtime/syntax/decode.h"

namespace conatus::engine::labs {

// Answers a command whose name starts with "lab.", on any thread. Throws Error.
using Labs = std::function<nlohmann::json(const nlohmann::json& request)>;

// Long work gives up once `closing` asks it to. `encoding` is for the files that users open.
[[nodiscard]] Labs make_labs(const std::stop_token& closing, const syntax::Encoding& encoding);

}  // namespace conatus::engine::labs
