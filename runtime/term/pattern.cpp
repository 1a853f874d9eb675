#include "runtime/term/pattern.h"

#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "runtime/math/elementary.h"
#include "runtime/platform/compiler.h"
#include "runtime/term/key.h"

namespace conatus::engine {

namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

// A power could turn a NaN into a number. Dividing by zero is for the slow path to report.
[[gnu::noinline]] double calculate_or_pass_on(Arithmetic operation, double left,
                                              double right) noexcept {
  if (std::isunordered(left, right) || (operation == Arithmetic::quotient && std::abs(right) < 1))
    return no_number;
  if (operation == Arithmetic::quotient) return whole_part(whole_part(left) / whole_part(right));
  return operation == Arithmetic::remainder ? remainder_of(left, right) : math::pow(left, right);
}

[[gnu::always_inline]] inline double operate(Compound& expression, double left, double right) {
  const auto operation = static_cast<Arithmetic>(expression.detail);
  if (operation <= Arithmetic::subtract)
    return operation == Arithmetic::add ? left + right : left - right;
  if (operation <= Arithmetic::divide)
    return operation == Arithmetic::multiply ? left * right : left / right;
  return calculate_or_pass_on(operation, left, right);
}

// Any compound is a NaN.
[[gnu::always_inline]] inline double leaf_number(const Term* slots, const Term& pattern) {
  if (!std::isnan(pattern.number()) || !pattern.is_slot()) return pattern.number();
  const Term& held = slots[pattern.slot_index()];
  return !std::isnan(held.number()) ? held.number() : held.value().number();
}

[[gnu::noinline]] double calculate_deep(const Term* slots, Compound& expression) noexcept;

// It unrolls `Depth` levels, since a call costs as much as an operator.
template <int Depth>
[[gnu::always_inline]] inline double calculate_nested(const Term* slots,
                                                      Compound& expression) noexcept {
  const auto value_of = [slots](const Term& operand) CONATUS_INLINE_LAMBDA {
    if (!operand.has_form(Form::expression)) return leaf_number(slots, operand);
    if constexpr (Depth > 1) return calculate_nested<Depth - 1>(slots, operand.compound());
    return calculate_deep(slots, operand.compound());
  };
  const double left = value_of(expression.begin()[0]);
  return expression.size == 1 ? operate(expression, -0.0, left)
                              : operate(expression, left, value_of(expression.begin()[1]));
}

double calculate_deep(const Term* slots, Compound& expression) noexcept {
  return calculate_nested<3>(slots, expression);
}

// Their names decide their order, whatever values they get.
bool is_sorted_by_name(const Term& annotations) {
  const Term* rest = &annotations;
  for (; rest->is_pair() && Key::exists_for((*rest)[0]) && (*rest)[0].is_plain();
       rest = &(*rest)[1]) {
    if ((*rest)[1].is_pair() && functor_of((*rest)[0]).is(functor_of((*rest)[1][0]))) return false;
  }
  return rest->is_nil();
}

// Even constants may not fit their arithmetic, as in 1 div 0.
Term without_calculating(const Term& pattern, const Bindings& bindings) {
  if (!pattern.has_slots()) return pattern;
  if (pattern.is_slot()) return bindings.build(pattern);
  Compound& original = pattern.compound();
  CompoundBuilder copy(original.form, original.size, original.detail);
  for (const Term& part : original) copy.add(without_calculating(part, bindings));
  return copy.finish();
}

}  // namespace

[[gnu::noinline]] double Bindings::calculate_expression(const Term* slots,
                                                        Compound& expression) noexcept {
  if (expression.form != Form::expression) return no_number;
  // Most are one operator, which needs no register saved.
  const double left = leaf_number(slots, expression.begin()[0]);
  if (std::isnan(left) || expression.size != 2) return calculate_deep(slots, expression);
  const double right = leaf_number(slots, expression.begin()[1]);
  return std::isnan(right) ? calculate_deep(slots, expression) : operate(expression, left, right);
}

Term Bindings::build_plain(const Term& pattern) const {
  Compound& original = pattern.compound();
  CompoundBuilder copy(original.form, original.size);
  for (const Term& part : original) copy.add(build(part));
  return copy.finish();
}

[[gnu::noinline]] Term Bindings::build_resolved_plain(const Term& pattern,
                                                      Evaluator* evaluator) const {
  Compound& original = pattern.compound();
  CompoundBuilder copy(original.form, original.size);
  for (const Term& part : original) copy.add(build_resolved(part, evaluator));
  return copy.finish();
}

// A call is built only if its function has to wait.
Term Bindings::build_call(const Term& pattern, Evaluator& evaluator) const {
  const std::span<const Term> parts = pattern.compound().parts();
  std::array<Term, 2> values;
  const std::size_t count = parts.size() - first_function_argument;
  for (std::size_t index = 0; index < count; ++index) {
    values.at(index).fill(build_resolved(parts[first_function_argument + index],
                                         quotes_parts(pattern) ? nullptr : &evaluator));
  }
  Term result = evaluator.apply(function_of(pattern), {values.data(), count});
  if (!result.is_empty()) return result;
  CompoundBuilder call(Form::function, parts.size());
  for (const Term& part : parts.first(first_function_argument)) call.add(part);
  for (Term& value : std::span(values).first(count)) call.add(std::move(value));
  return call.finish();
}

// Gives no value unless the compiler's normal form is sure to hold for these values too.
Term Bindings::build_decorated(const Term& pattern, Evaluator* evaluator) const {
  const Term& space = peek(pattern[namespace_part]);
  const Term& annotations = pattern[annotations_part];
  const bool is_literal = pattern[core_part].is_structure() || pattern[core_part].is_atom();
  if (!is_literal || !space.is_atom() || !is_sorted_by_name(annotations)) return {};
  Term core = build_resolved(pattern[core_part], evaluator);
  if (space.is("default") && annotations.is_nil() && !is_negated(pattern)) return core;
  return make_compound(Form::decorated, pattern.compound().detail, std::move(core), space,
                       build_resolved(annotations, evaluator));
}

[[gnu::noinline]] Term Bindings::build_rare(const Term& pattern, Evaluator* evaluator) const {
  if (!pattern.has_slots()) return resolve(pattern, evaluator);
  Compound& original = pattern.compound();
  if (original.form == Form::decorated) {
    if (Term literal = build_decorated(pattern, evaluator); !literal.is_empty()) return literal;
  }
  if (original.form == Form::function && original.size <= first_function_argument + 2 &&
      evaluator != nullptr)
    return build_call(pattern, *evaluator);
  Evaluator* inner = quotes_parts(pattern) ? nullptr : evaluator;
  if (original.form == Form::expression && original.size == 2) {
    // An operand that needs a function leaves no reason to build the sum around it.
    const auto operand = [&](const Term& part) {
      return part.has_form(Form::expression) ? build_rare(part, inner)
                                             : build_resolved(part, inner);
    };
    Term left = operand(pattern[0]);
    Term right = operand(pattern[1]);
    if (left.is_number() && right.is_number())
      return number_term(
          calculate(operator_of<Arithmetic>(pattern), left.number(), right.number()));
    return simplify(
        make_compound(Form::expression, original.detail, std::move(left), std::move(right)),
        evaluator);
  }
  CompoundBuilder copy(original.form, original.size, original.detail);
  for (const Term& part : original) copy.add(build_resolved(part, inner));
  return simplify(copy.finish(), evaluator);
}

bool Bindings::match_slowly(const Term& pattern, const Term& term, bool flipped) const {
  const Term& given = term.value();
  if (pattern.is_slot()) return match_slot(slot(pattern), given, flipped);
  if (pattern.is_plain() && given.is_plain()) {
    if (pattern.is_number()) return pattern.is(given) || pattern.number() == given.number();
    if (given.tag() != pattern.tag()) return false;
    if (pattern.is_atom()) return pattern.is(given);
    if (pattern.has_slots()) {
      const std::size_t size = pattern.compound().size;
      if (size != given.compound().size) return false;
      for (std::size_t index = 0; index < size; ++index) {
        if (!match(pattern[index], given[index], flipped)) return false;
      }
      return true;
    }
  }
  const Term built = build(pattern);
  if (given.is_variable() && built.is_plain()) return unifier_->bind(given, built);
  return flipped ? unifier_->unify(given, built) : unifier_->unify(built, given);
}

Term instantiate(const Term& pattern, std::size_t slot_count) {
  return substitute(pattern, std::vector<Term>(slot_count));
}

Term substitute(const Term& pattern, std::span<const Term> slots) {
  std::vector<Term> copies(slots.begin(), slots.end());
  Unifier unifier;
  const Bindings bindings(copies.data(), unifier, false);
  try {
    return bindings.build_quoted(pattern);
  } catch (const TermError&) {
    // The values do not fit the arithmetic, which is often why the pattern is being shown.
    std::ranges::fill(copies, Term());
    return without_calculating(pattern, bindings);
  }
}

void check_pattern_depth(const Term& pattern) {
  constexpr int deepest = 5000;
  std::vector<std::pair<const Term*, int>> pending = {{&pattern, 0}};
  while (!pending.empty()) {
    const auto [term, depth] = pending.back();
    pending.pop_back();
    if (!term->is_compound() || !term->has_slots()) continue;
    if (depth > deepest) {
      throw TermError("this code is too deep: a variable may lie at most 5000 steps or items down");
    }
    for (const Term& part : term->compound()) pending.emplace_back(&part, depth + 1);
  }
}

}  // namespace conatus::engine
