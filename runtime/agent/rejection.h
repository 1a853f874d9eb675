// Why a plan does not apply to an event. Only what has no effects is tested again.
#pragma once

#include <string>
#include <vector>

#include "runtime/agent/agent.h"
#include "runtime/syntax/diagnostic.h"

namespace conatus::engine {

// A line of an outline. It explains the nearest earlier line of a lesser depth.
struct Cause {
  std::size_t depth = 0;
  syntax::Span place;  // Of the rule, if the line is about one.
  std::string text;
};

struct Rejection {
  syntax::Mark mark;          // The first part of the trigger or context that falls short.
  std::vector<Cause> causes;  // Why that part is false, or the rules that passed the plan over.
};

// It says why a part is false only if it `follows_rules`.
[[nodiscard]] Rejection find_rejection(Agent& agent, const Plan& plan, const Term& literal,
                                       bool follows_rules = false);

}  // namespace conatus::engine
