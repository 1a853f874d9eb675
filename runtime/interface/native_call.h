// Runs an action or a function whose signature leads to a Declaration.
#pragma once

#include "runtime/native/call.h"

namespace conatus::engine {

class Agent;

bool run_native(Call& call);
// For an action that gives an AnswerList, and for one that gives Answers.
bool give_listed_answer(Call& call);
bool resume_native(Call& call);
Term apply_native(Call& call);

// Says that rank 0 keeps the agent's state of this type. Throws Error if this rank does.
void keep_state_elsewhere(Agent& agent, const std::string& type);

}  // namespace conatus::engine
