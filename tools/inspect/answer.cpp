#include "tools/inspect/answer.h"

#include <algorithm>
#include <ranges>

#include "runtime/term/rewrite.h"

namespace conatus::engine::inspect {

NamedTerms answer_for(const NamedTerms& variables, Evaluator& evaluator) {
  NamedTerms answer;
  Renaming renaming;
  // Of several that are bound only to each other, the last names them all, so X = Y reads as typed.
  for (const auto& [name, variable] : std::views::reverse(variables)) {
    Term value = resolve(variable, &evaluator);
    if (value.is_variable()) {
      const Term own = Term::named_variable(name);
      if (renaming.fix(value, own).is(own)) continue;
    }
    answer.emplace_back(name, std::move(value));
  }
  std::ranges::reverse(answer);
  for (auto& [name, value] : answer) value = renaming(value);
  return answer;
}

}  // namespace conatus::engine::inspect
