// The answer to a query, as the prompt and the debuggers show it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "runtime/term/arithmetic.h"

namespace conatus::engine::inspect {

using NamedTerms = std::vector<std::pair<std::string, Term>>;

// Copies of the values that a query's variables have now. One that is only itself is left out, and
// has its own name in the others' values.
[[nodiscard]] NamedTerms answer_for(const NamedTerms& variables, Evaluator& evaluator);

}  // namespace conatus::engine::inspect
