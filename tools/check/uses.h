// Finds every use that a clause makes of a goal, a belief, an action or an agent.
#pragma once

#include <optional>

#include "tools/check/model.h"

namespace conatus::engine::check {

// `node` must last as long as the script. `origin` stands for any span that it lacks.
void collect_uses(Model& model, Script& script, syntax::ClauseKind kind, const Node& node,
                  syntax::Span origin);
// What the runtime itself posts, adds and asks.
void collect_runtime_uses(Model& model, Script& script);

// Empty for a performative that is not KQML's.
[[nodiscard]] std::optional<Role> role_of_content(std::string_view performative);
[[nodiscard]] std::vector<std::string> performative_names();

}  // namespace conatus::engine::check
