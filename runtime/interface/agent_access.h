// What a host or an action may do to an agent. The agent is running, or being visited.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/interface/translator.h"

namespace conatus::engine::agent_access {

[[nodiscard]] std::vector<Answer> query(Agent& agent, Translator translator, const Value& formula,
                                        std::size_t limit);
// The facts that fit, with their annotations, and then the rules.
[[nodiscard]] std::vector<Value> beliefs(Agent& agent, const Translator& translator,
                                         const Value& pattern);
void add_belief(Agent& agent, Translator translator, const Value& belief);
void place_belief(Agent& agent, Translator translator, const Value& belief, bool at_front);
void remove_belief(Agent& agent, Translator translator, const Value& pattern);
// These two raise no event, and ask no policy.
void store_belief(Agent& agent, Translator translator, const Value& belief, bool at_front);
void erase_belief(Agent& agent, Translator translator, const Value& pattern);
[[nodiscard]] std::vector<Value> goals(Agent& agent, Translator translator);
void add_goal(Agent& agent, Translator translator, const Value& goal);

}  // namespace conatus::engine::agent_access
