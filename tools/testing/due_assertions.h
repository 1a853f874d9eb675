// Finds the assertions that a test would pass without.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "runtime/agent/agent.h"
#include "tools/testing/step_log.h"

namespace conatus::engine::testing {

// An assertion is due once a plan has come to a step from which no `if` or loop can pass it by.
// A subgoal counts as one if each of its plans would make one.
class DueAssertions {
 public:
  explicit DueAssertions(const StepLog& log) : log_(&log) {}

  void after_selection(Agent& agent, const Plan& plan);
  void before_step(Agent& agent, const Frame& frame);
  // Those of its plans are due no more.
  void excuse(const Intention& intention);

  // The first that is still due, but for the next of a plan that makes them for ever. If the run
  // `is_cut_off`, a plan that has made several, this among them, is taken for such a one.
  [[nodiscard]] std::optional<syntax::Diagnostic> first_missed(bool is_cut_off) const;

 private:
  struct Due {
    std::uint64_t number = 0;
    const Plan* plan = nullptr;  // It may be gone.
    syntax::Span span;
    std::string agent;
    bool is_endless = false;
    bool is_subgoal = false;
    bool was_made = false;  // Before it became due this time.
  };

  [[nodiscard]] bool asserts(Agent& agent, const Step& step);
  [[nodiscard]] const Step* first_from(Agent& agent, const Step* step);
  void expect(Agent& agent, const Plan& plan, const Frame* frame, const Step* step);

  const StepLog* log_;
  // The frame is null for a plan that has been chosen, and has not begun.
  std::map<std::pair<const Frame*, const Step*>, Due> due_;
  std::map<const Plan*, std::uint64_t> made_;
  std::map<std::pair<const Program*, const Step*>, bool> subgoals_;  // Whether each asserts.
  std::uint64_t last_number_ = 0;
};

// One in the test's own file, that the test or its subgoals could come to. May be null.
[[nodiscard]] const Step* find_assertion(Agent& agent, const Plan& test);
// One that the intention could still come to, if none of those has ever been made. May be null.
[[nodiscard]] const Step* find_unmade_assertion(Agent& agent, const Intention& intention,
                                                const StepLog& log);

}  // namespace conatus::engine::testing
