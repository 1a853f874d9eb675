// Tells whether a system could still come to an assertion, so that it is worth running on.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>

#include "runtime/system/system.h"
#include "tools/testing/step_log.h"

namespace conatus::engine::testing {

// It goes by names alone, whichever agent has the plan, and so it errs towards yes.
class Lookahead {
 public:
  // With `counts_failures`, such as force_failure count too. With a `log`, it leaves out the
  // assertions that have been made, and the loops that repeat without coming to the others.
  explicit Lookahead(bool counts_failures, const StepLog* log = nullptr)
      : counts_failures_(counts_failures), log_(log) {}

  [[nodiscard]] bool sees_assertion(const System& system);

 private:
  void read_plans(const System& system);
  [[nodiscard]] bool is_ahead_of(Agent& agent) const;
  [[nodiscard]] bool is_ahead_of(const Step* first, std::span<const Term> slots) const;
  [[nodiscard]] bool is_in(const Step& step, std::span<const Term> slots) const;
  [[nodiscard]] bool is_in(const Term& term, std::span<const Term> slots) const;
  [[nodiscard]] bool is_in_code(std::string_view text) const;

  bool counts_failures_;
  const StepLog* log_;
  std::uint64_t plans_hash_ = 0;
  std::set<std::string, std::less<>> triggers_;  // The names of the events that may lead to one.
  std::set<std::string, std::less<>> endings_;   // Of the goals whose -! or ^! plans may.
  bool has_belief_trigger_ = false;
};

}  // namespace conatus::engine::testing
