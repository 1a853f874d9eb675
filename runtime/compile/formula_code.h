// Ready-made code for a formula that is a term, so that solving one compiles nothing. Each of these
// is a rule that takes the formula's parts in its first slots.
#pragma once

#include <array>

#include "runtime/compile/code.h"

namespace conatus::engine {

struct FormulaCode {
  static constexpr std::size_t most_annotations = 4;

  Term query;  // Formula. It ends with `answer`, and so is run from outside.
  Term conjunction;
  Term disjunction;
  Term negation;
  std::array<Term, static_cast<std::size_t>(Gathering::any) + 1>
      gathering;  // The call's arguments.
  // Literal, its annotations, and then each of them. The first is for a list with a tail.
  std::array<Term, most_annotations + 1> annotated;
  // [Literal | Condition], a list of such pairs to choose from, and Condition.
  Term search;
};

[[nodiscard]] const FormulaCode& formula_code();

}  // namespace conatus::engine
