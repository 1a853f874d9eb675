#include "runtime/term/arithmetic.h"

#include <fmt/format.h>

#include "runtime/term/literal.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

Term simplify_expression(Term expression) {
  const std::span<const Term> operands = expression.compound().parts();
  const auto operation = operator_of<Arithmetic>(expression);
  bool ready = true;
  for (const Term& operand : operands) {
    if (operand.is_number()) continue;
    ready = false;
    if (!is_unknown(operand) && !is_pending(operand)) {
      throw TermError(fmt::format("'{}' needs numbers, but got {} in {}", spelling(operation),
                                  abridged(operand), abridged(expression)));
    }
  }
  if (!ready) return expression;
  const double first = operands[0].number();
  if (operands.size() == 1) return number_term(operation == Arithmetic::subtract ? -first : first);
  return number_term(calculate(operation, first, operands[1].number()));
}

}  // namespace

void throw_division_by_zero() { throw TermError("'div' cannot divide by zero"); }

Term simplify(Term compound, Evaluator* evaluator) {
  switch (compound.compound().form) {
    case Form::expression:
      return simplify_expression(std::move(compound));
    case Form::function:
      if (evaluator != nullptr) {
        Term result = evaluator->apply(
            function_of(compound), compound.compound().parts().subspan(first_function_argument));
        if (!result.is_empty()) return result;
      }
      return compound;
    case Form::decorated:
      if (is_in_normal_form(compound)) return compound;
      return decorate(compound[core_part], compound[namespace_part], is_negated(compound),
                      compound[annotations_part]);
    default:
      return compound;
  }
}

}  // namespace conatus::engine
