// The arithmetic operators, and the hook through which functions are applied.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "runtime/math/elementary.h"
#include "runtime/term/operators.h"
#include "runtime/term/term.h"

namespace conatus::engine {

enum FunctionPart : std::uint8_t { name_part, address_part, first_function_argument };

// What terms need to know of a function; runtime/native has the rest.
struct FunctionBase {
  bool takes_formula = false;  // Functions inside its arguments wait until it runs them.
  bool has_effects = false;    // So it is never applied just to show or explain something.
};

[[nodiscard]] inline const FunctionBase& function_of(const Term& call) {
  return *call[address_part].target<const FunctionBase>();
}

// Applies functions on behalf of an agent.
class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  // Gives no value if the function has to wait for an argument to be bound.
  [[nodiscard]] virtual Term apply(const FunctionBase& function,
                                   std::span<const Term> arguments) = 0;
};

[[noreturn]] void throw_division_by_zero();

// std::trunc is a library call unless the build may assume SSE4.
[[nodiscard]] inline double whole_part(double value) {
  return std::abs(value) < 0x1p53 ? static_cast<double>(static_cast<std::int64_t>(value)) : value;
}

[[nodiscard]] inline double remainder_of(double left, double right) {
  // Dividing whole numbers is several times faster than fmod.
  constexpr double exact = 0x1p53;
  if (left >= 0 && left < exact && right >= 1 && right < exact) {
    const auto dividend = static_cast<std::int64_t>(left);
    const auto divisor = static_cast<std::int64_t>(right);
    if (static_cast<double>(dividend) == left && static_cast<double>(divisor) == right) {
      return static_cast<double>(dividend % divisor);
    }
  }
  return std::fmod(left, right);
}

[[nodiscard]] inline double calculate(Arithmetic operation, double left, double right) {
  switch (operation) {
    case Arithmetic::add:
      return left + right;
    case Arithmetic::subtract:
      return left - right;
    case Arithmetic::multiply:
      return left * right;
    case Arithmetic::divide:
      return left / right;
    case Arithmetic::quotient:
      if (std::abs(right) < 1) throw_division_by_zero();
      return whole_part(whole_part(left) / whole_part(right));
    case Arithmetic::remainder:
      return remainder_of(left, right);
    default:
      return math::pow(left, right);
  }
}

// With one word for every NaN. Its sign would depend on the processor, and other NaNs are how terms
// are told apart.
[[nodiscard]] inline Term number_term(double number) {
  return Term(std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number);
}

[[nodiscard]] inline bool is_pending(const Term& term) {
  return term.has_form(Form::expression) || term.has_form(Form::function);
}

// Finishes a compound whose parts are already simple: does its arithmetic, applies its function or
// merges its decorations. With no evaluator, functions wait.
[[nodiscard]] Term simplify(Term compound, Evaluator* evaluator);

// Whether functions inside this compound are for later, as in a plan that is only a term.
[[nodiscard]] inline bool quotes_parts(const Term& compound) {
  const Form form = compound.compound().form;
  return form >= Form::body || (form == Form::function && function_of(compound).takes_formula);
}

}  // namespace conatus::engine
