// Whoever a query is asked of.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/compile/code.h"
#include "runtime/logic/belief_base.h"
#include "runtime/native/call.h"
#include "runtime/term/meter.h"

namespace conatus::engine {

class Query;
class Profile;

// What a thread lends to the agent that it is running.
struct Workspace {
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  Unifier unifier;               // For bindings that are final at once.
  std::unique_ptr<Query> query;  // The one that a cycle runs; an agent that pauses takes it along.
  std::vector<std::unique_ptr<Query>> spare_queries;
  std::int64_t steps_left = 0;  // A query pauses when these run out.
  std::uint32_t nesting = 0;    // Of queries inside functions and actions.
  std::int64_t steps_before_nesting = 0;
  std::int64_t overtime_steps = 0;  // Those taken after its turn should have ended.
  bool is_serial = false;           // No other agent is running, so serial actions may.
  // In a function or the condition of a wait. Those are evaluated in the middle of other work,
  // which could not go on if they ended its goal.
  bool is_onlooker = false;
  std::uint8_t touched = 0;  // By the actions run lately: a bit for each of Touches.
  Profile* profile = nullptr;
  Limits limits;

  void touch(Touches what) {
    touched |= static_cast<std::uint8_t>(1U << static_cast<unsigned>(what));
  }
  [[nodiscard]] bool has_touched(Touches what) const {
    return (touched >> static_cast<unsigned>(what) & 1U) != 0;
  }
  [[nodiscard]] std::unique_ptr<Query> borrow_query();
  void give_back(std::unique_ptr<Query> borrowed);
};

// Sets is_onlooker while it lasts.
class Onlooker {
 public:
  explicit Onlooker(Workspace& workspace)
      : flag_(&workspace.is_onlooker), was_set_(std::exchange(*flag_, true)) {}
  Onlooker(const Onlooker&) = delete;
  Onlooker& operator=(const Onlooker&) = delete;
  ~Onlooker() { *flag_ = was_set_; }

 private:
  bool* flag_;
  bool was_set_;
};

class Reasoner : public Caller, public meter::Payer {
 public:
  [[nodiscard]] BeliefBase& beliefs() { return beliefs_; }
  [[nodiscard]] const BeliefBase& beliefs() const { return beliefs_; }
  // Only while the agent is running.
  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  [[nodiscard]] virtual const Library& library() const = 0;

  // An error inside a condition, which then counts as false.
  virtual void warn(const TermError& error, const Instruction& where) = 0;

  [[nodiscard]] Term apply(const FunctionBase& function, std::span<const Term> arguments) final;

  // These run a formula to the end, without pausing. `each` returns whether it wants another
  // answer; if it does not, the bindings stay and go on `keeper`'s trail, where there is one.
  bool solve(const Term& formula, Unifier* keeper, absl::FunctionRef<bool()> each);
  bool prove(const Term& formula, Unifier& keeper) {
    return solve(formula, &keeper, [] { return false; });
  }
  // The same for compiled code. If `each` stops it, the bindings are final.
  bool run_nested(const QueryCode& code, Term* slots, absl::FunctionRef<bool()> each);

 protected:
  explicit Reasoner(const BeliefBase& initial) : beliefs_(&initial) {}
  Workspace* exchange_workspace(Workspace* workspace) {
    return std::exchange(workspace_, workspace);
  }

 private:
  BeliefBase beliefs_;
  Workspace* workspace_ = nullptr;
};

}  // namespace conatus::engine
