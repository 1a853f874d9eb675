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
// Whether it is the label of a plan that was written with none.
[[nodiscard]] bool is_made_up(const Term& label);
// Adds a plan of another program, unless the agent has it. Gives false if its label is taken.
bool adopt_plan(Agent& agent, const Term& code, bool at_front);
// Conditions that are waited for may now depend on other beliefs.
void note_new_rules(Agent& agent);

// Empties a new agent's belief base.
void forget_program_beliefs(Agent& agent);

// Puts a fact in the belief base, or has the agent's policy do so. Gives whether it was new.
[[gnu::always_inline]] inline bool store(Agent& agent, const Key& key, Fact& fact, bool at_front) {
  if (Policy* policy = agent.policy_for(&binding::Hooks::beliefs)) [[unlikely]]
    return policy->add_belief(fact, at_front);
  return agent.beliefs().add(key, fact, at_front);
}
[[gnu::always_inline]] inline void note_removal(Agent& agent, const Fact& fact) {
  if (!fact.annotations.packed().is("self")) agent.turns().may_lack_percepts = true;
}
// For a fact that has been found and taken out. Gives false if the agent's policy keeps it.
[[gnu::always_inline]] inline bool confirm_removal(Agent& agent, const Key& key, const Fact& fact) {
  note_removal(agent, fact);
  Policy* policy = agent.policy_for(&binding::Hooks::beliefs);
  if (policy == nullptr) [[likely]]
    return true;
  Fact restored = fact;  // The policy expects to find it there.
  agent.beliefs().add(key, restored, true);
  return policy->remove_belief(fact);
}

void add_fact(Agent& agent, Fact fact, bool at_front);
// These two take a rule as well.
void add_belief(Agent& agent, const Term& belief, bool at_front);
void remove_belief(Agent& agent, const Term& belief, Unifier& unifier);
// Gives how many it has removed.
std::size_t abolish(Agent& agent, const Term& pattern, Unifier& unifier);

void add_plan(Agent& agent, const Term& plan, const Term& source, bool at_front);
void remove_plan(Agent& agent, const Term& label, const Term& source);
// Makes KQML's default handlers plans like any other, if `literal` is their goal or a label.
void reveal_message_handlers(Agent& agent, const Term& literal);

// Throws TermError if the text does not parse.
[[nodiscard]] Term parse(Agent& agent, std::string_view text,
                         std::optional<syntax::Node> (*parser)(std::string_view, std::string&));

}  // namespace conatus::engine::knowledge
