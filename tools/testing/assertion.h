// Reads the failures of the assertions in agents/testing.asl.
#pragma once

#include <optional>

#include "runtime/agent/agent.h"

namespace conatus::engine::testing {

// By its name alone, so that one that is misspelt, or whose library is missing, still counts.
[[nodiscard]] bool is_assertion(const Term& goal);
// Such as force_failure or assert_true(false), which a test means not to reach.
[[nodiscard]] bool always_fails(const Term& assertion);

// Watches the choice of a plan for an assertion, which can go wrong with no assertion failing.
class AssertionChoice {
 public:
  // Just before the choice.
  AssertionChoice(Agent& agent, const Event& event);

  // What to say, if the assertion is about to pass without having been checked.
  [[nodiscard]] std::optional<syntax::Diagnostic> flaw(Agent& agent, const Plan& chosen) const;

 private:
  FrameReference caller_;
  std::size_t earlier_outputs_ = 0;
};

// What to say, if the intention's next step is that of an assertion that has failed.
[[nodiscard]] std::optional<syntax::Diagnostic> failed_assertion(const Agent& agent,
                                                                 const Intention& intention);

}  // namespace conatus::engine::testing
