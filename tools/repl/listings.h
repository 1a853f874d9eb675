// What the prompt shows of a system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/inspect/belief_search.h"
#include "tools/inspect/debugger.h"

namespace conatus::engine::repl {

// Each is some whole lines.
[[nodiscard]] std::string list_agents(const System& system, std::string_view current);
[[nodiscard]] std::string list_beliefs(Agent& agent, const inspect::BeliefSearch& search);
[[nodiscard]] std::string list_plans(Agent& agent, std::string_view search);
[[nodiscard]] std::string list_intentions(const Agent& agent);
[[nodiscard]] std::string list_breakpoints(const inspect::Debugger& debugger);
// The latest choice of a plan for an event with `search` in its text.
[[nodiscard]] std::string explain_choice(const std::deque<inspect::Decision>& decisions,
                                         std::string_view search);
[[nodiscard]] std::string describe_stop(const inspect::Stop& stop);

// Such as "X = 1, Y = a".
[[nodiscard]] std::string equations(const inspect::NamedValues& values);
// The names of its goals, or else those of its beliefs, actions and functions.
[[nodiscard]] std::vector<std::string> names_known_to(Agent& agent, bool wants_goals);

}  // namespace conatus::engine::repl
