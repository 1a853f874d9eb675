// Compiles logical formulas: contexts, the bodies of rules, and conditions.
#pragma once

#include <vector>

#include "runtime/compile/assembler.h"

namespace conatus::engine {

// The formula may hold variables as well as slots.
void compile_formula(Assembler& out, Located formula);

// The action that a call names, if it can be called as it stands. Otherwise null.
[[nodiscard]] const Action* action_for(const Library& library, const Term& call);
// Whether the call runs a query of its own, as .findall does.
[[nodiscard]] inline bool gathers(const Action& action, const Term& call) {
  return action.gathering != Gathering::none &&
         (action.run == nullptr || arguments_of(call).size() == 3);
}
// Fills in the site of a call for which action_for() gave `action`.
void describe_action(Assembler& out, Located call, const Action& action, Site& site);
// Whether the call's first argument is a condition, to be tested later.
[[nodiscard]] bool quotes_first(const Term& call);

// `add_query` adds the instructions of the call's own query.
void compile_gathering(Assembler& out, const Term& call, Gathering gathering,
                       absl::FunctionRef<void(std::size_t argument)> add_query);
// For the annotations `wanted` of a belief, which `consult` has put in the slot `found`.
void compile_annotations(Assembler& out, const Term& wanted, const Term& found);
// Whether two of these sorted patterns could fit the same annotation.
[[nodiscard]] bool may_compete(const Term& patterns);

// These note if the code has to run serially: if a function in the term may reach a serial action,
// or if the term itself may.
void note_functions(Assembler& out, const Term& term);
void note_unpausable(Assembler& out, const Term& term);

// The formulas that `&` joins, in order.
[[nodiscard]] std::vector<Located> conjuncts_of(Located formula);

}  // namespace conatus::engine
