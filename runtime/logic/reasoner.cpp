#include "runtime/logic/reasoner.h"

#include <algorithm>

#include "runtime/logic/query.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

// A query that runs inside another step, on the C++ stack.
class NestedQuery {
 public:
  explicit NestedQuery(Workspace& workspace) : workspace_(&workspace) {
    if (workspace.nesting >= workspace.limits.nesting)
      throw LimitError("functions call each other too deeply", workspace.limits, &Limits::nesting);
    query_ = workspace.borrow_query();
    if (workspace.nesting++ > 0) return;
    workspace.steps_before_nesting = workspace.steps_left;
    workspace.overtime_steps = 0;
  }
  NestedQuery(const NestedQuery&) = delete;
  NestedQuery& operator=(const NestedQuery&) = delete;
  ~NestedQuery() {
    --workspace_->nesting;
    query_->abandon();
    workspace_->give_back(std::move(query_));
  }

  Query* operator->() const { return query_.get(); }

 private:
  Workspace* workspace_;
  std::unique_ptr<Query> query_;
};

}  // namespace

Workspace::Workspace() : query(std::make_unique<Query>()) {}
Workspace::~Workspace() = default;

std::unique_ptr<Query> Workspace::borrow_query() {
  if (spare_queries.empty()) return std::make_unique<Query>();
  std::unique_ptr<Query> borrowed = std::move(spare_queries.back());
  spare_queries.pop_back();
  return borrowed;
}

void Workspace::give_back(std::unique_ptr<Query> borrowed) {
  constexpr std::size_t most_spare = 16;
  if (spare_queries.size() < most_spare) spare_queries.push_back(std::move(borrowed));
}

Term Reasoner::apply(const FunctionBase& function, std::span<const Term> arguments) {
  const auto& declared = static_cast<const Function&>(function);
  const auto waits = [](const Term& argument) {
    return is_unknown(argument) || is_pending(argument);
  };
  if (!declared.takes_formula && std::ranges::any_of(arguments, waits)) return {};
  const Onlooker onlooker(*workspace_);
  if (declared.apply != nullptr) {
    absl::InlinedVector<Term, 2> copies(arguments.begin(), arguments.end());
    Call call(declared.signature, copies, workspace_->unifier, *this);
    return declared.apply(call);
  }
  std::vector<Term> all(arguments.begin(), arguments.end());
  all.push_back(Term::variable());
  const Term goal = structure_of(declared.predicate, all);
  Term result;
  solve(goal, nullptr, [&] {
    result = resolve(all.back(), this);
    return false;
  });
  if (!result.is_number()) {
    throw TermError(std::string(declared.signature.name()) + " got no number from " +
                    abridged(goal));
  }
  return result;
}

bool Reasoner::solve(const Term& formula, Unifier* keeper, absl::FunctionRef<bool()> each) {
  static const QueryCode code = {{.opcode = Opcode::interpret, .left = Term::slot(0, 0)},
                                 {.opcode = Opcode::succeed}};
  Term slot = formula;
  const NestedQuery query(*workspace_);
  query->start(*this, code.data(), &slot, {.nested = true});
  while (query->run() == Outcome::answer) {
    if (each()) continue;
    if (keeper != nullptr) query->hand_over(*keeper);
    return true;
  }
  return false;
}

bool Reasoner::run_nested(const QueryCode& code, Term* slots, absl::FunctionRef<bool()> each) {
  const NestedQuery query(*workspace_);
  query->start(*this, code.data(), slots, {.nested = true});
  while (query->run() == Outcome::answer) {
    if (each()) continue;
    query->accept(0);
    return true;
  }
  return false;
}

}  // namespace conatus::engine
