// What a host or an action may do to an agent. The agent is running, or being visited.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/interface/translator.h"

namespace conatus::engine::agent_access {

[[nodiscard]] std::vector<Answer> query(Agent& agent, Translator translator, const Value& formula,
                                        std::size_t limit);
void add_belief(Agent& agent, Translator translator, const Value& belief);
void remove_belief(Agent& agent, Translator translator, const Value& pattern);
[[nodiscard]] std::vector<Value> goals(Agent& agent, Translator translator);
void add_goal(Agent& agent, Translator translator, const Value& goal);

}  // namespace conatus::engine::agent_access
