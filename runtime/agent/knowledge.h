// Changes an agent's beliefs and plans from outside a plan's own formulas, and raises the events.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::knowledge {

// Gives it its program's beliefs and goals. That is in its first round rather than at its creation,
// which is serial.
void start(Agent& agent);
// Starts it, unless a visit has, and subscribes it to the percepts that it reacts to.
void begin_first_turn(Agent& agent);
// Takes the beliefs and plans of an agent with the same program, and none of its goals.
void clone_from(Agent& agent, Agent& original);
void include(Agent& agent, const Program& module);

void add_fact(Agent& agent, Fact fact, bool at_front);
// These two take a rule as well.
void add_belief(Agent& agent, const Term& belief, bool at_front);
void remove_belief(Agent& agent, const Term& belief, Unifier& unifier);
void abolish(Agent& agent, const Term& pattern, Unifier& unifier);

void add_plan(Agent& agent, const Term& plan, const Term& source, bool at_front);
void remove_plan(Agent& agent, const Term& label, const Term& source);
// Makes KQML's default handlers plans like any other, if `literal` is their goal or a label.
void reveal_message_handlers(Agent& agent, const Term& literal);

// Throws TermError if the text does not parse.
[[nodiscard]] Term parse(Agent& agent, std::string_view text,
                         std::optional<syntax::Node> (*parser)(std::string_view, std::string&));

}  // namespace conatus::engine::knowledge
