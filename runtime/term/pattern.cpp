#include "runtime/term/pattern.h"

#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "runtime/term/key.h"

namespace conatus::engine {

namespace {

// A power could turn a NaN into a number. Dividing by zero is for the slow path to report.
[[gnu::noinline]] double calculate_or_pass_on(Arithmetic operation, double left,
                                              double right) noexcept {
  if (std::isunordered(left, right) || (operation == Arithmetic::quotient && std::abs(right) < 1))
    return std::numeric_limits<double>::quiet_NaN();
  if (operation == Arithmetic::quotient) return whole_part(whole_part(left) / whole_part(right));
  return operation == Arithmetic::remainder ? remainder_of(left, right) : std::pow(left, right);
}

[[gnu::always_inline]] inline double operate(Arithmetic operation, double left, double right) {
  if (operation == Arithmetic::add) return left + right;
  if (operation == Arithmetic::subtract) return left - right;
  if (operation == Arithmetic::multiply) return left * right;
  return operation == Arithmetic::divide ? left / right
                                         : calculate_or_pass_on(operation, left, right);
}

// Any other compound is a NaN.
[[gnu::always_inline]] inline double leaf_number(const Term* slots, const Term& pattern) {
  if (pattern.is_number()) return pattern.number();
  return (pattern.is_slot() ? slots[pattern.slot_index()].value() : pattern).number();
}

double calculate_nested(const Term* slots, Compound& expression) noexcept;

// Most expressions are one operator, which takes no recursion.
[[gnu::always_inline]] inline double calculate_pattern(const Term* slots, Compound& expression) {
  const Term* operands = expression.begin();
  if (expression.form != Form::expression) return std::numeric_limits<double>::quiet_NaN();
  if (expression.size != 2 || !operands[0].is_plain() || !operands[1].is_plain())
    return calculate_nested(slots, expression);
  return operate(static_cast<Arithmetic>(expression.detail), leaf_number(slots, operands[0]),
                 leaf_number(slots, operands[1]));
}

[[gnu::noinline]] double calculate_nested(const Term* slots, Compound& expression) noexcept {
  const auto value_of = [slots](const Term& operand) __attribute__((always_inline)) {
    return operand.tag() == Tag::other ? calculate_pattern(slots, operand.compound())
                                       : leaf_number(slots, operand);
  };
  const auto operation = static_cast<Arithmetic>(expression.detail);
  const double left = value_of(expression.begin()[0]);
  if (expression.size == 1) return operation == Arithmetic::subtract ? 0 - left : left;
  return operate(operation, left, value_of(expression.begin()[1]));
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

Term Bindings::new_variable(const Term& pattern) const {
  Term variable = Term::variable(pattern.slot_name());
  if (!pattern.is_lone_slot()) fill(slot(pattern), variable);
  return variable;
}

double Bindings::calculate_expression(const Term* slots, Compound& expression) noexcept {
  return calculate_pattern(slots, expression);
}

Term Bindings::build_plain(const Term& pattern) const {
  Compound& original = pattern.compound();
  CompoundBuilder copy(original.form, original.size);
  for (const Term& part : original)
    place_ground(part, copy.place()) ? copy.count_placed(1) : copy.add(build(part));
  return copy.finish();
}

Term Bindings::build_resolved_slowly(const Term& pattern, Evaluator* evaluator) const {
  if (pattern.is_slot()) {
    const Term& held = slot(pattern);
    return held.is_empty() ? new_variable(pattern) : resolve(held, evaluator);
  }
  if (pattern.is_plain() && pattern.has_slots()) return build_resolved_plain(pattern, evaluator);
  if (pattern.has_form(Form::expression)) {
    const double value = calculate_expression(slots_, pattern.compound());
    if (!std::isnan(value)) return Term(value);
  }
  return build_rare(pattern, evaluator);
}

[[gnu::noinline]] Term Bindings::build_resolved_plain(const Term& pattern,
                                                      Evaluator* evaluator) const {
  Compound& original = pattern.compound();
  CompoundBuilder copy(original.form, original.size);
  for (const Term& part : original) {
    if (place_ground(part, copy.place())) [[likely]] {
      copy.count_placed(1);
    } else {
      const bool is_new = part.is_slot() && slot(part).is_empty();
      copy.add(is_new ? new_variable(part) : build_resolved(part, evaluator));
    }
  }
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
      return Term(calculate(operator_of<Arithmetic>(pattern), left.number(), right.number()));
    return simplify(
        make_compound(Form::expression, original.detail, std::move(left), std::move(right)),
        evaluator);
  }
  CompoundBuilder copy(original.form, original.size, original.detail);
  for (const Term& part : original) copy.add(build_resolved(part, inner));
  return simplify(copy.finish(), evaluator);
}

[[gnu::always_inline]] inline bool Bindings::match_slot(Term& held, const Term& given,
                                                        bool flipped) const {
  if (held.is_empty()) {
    if (!given.is_plain() && !fits_plain_variable(given)) return false;
    fill(held, given);
    return true;
  }
  const Term& own = held.value();
  if (own.is_number() && given.is_number()) return own.is(given) || own.number() == given.number();
  if (own.is_variable() && given.is_plain()) return unifier_->bind(own, given);
  if (given.is_variable() && own.is_plain()) return unifier_->bind(given, own);
  return flipped ? unifier_->unify(given, own) : unifier_->unify(own, given);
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
  return snapshot(pattern, std::vector<Term>(slot_count));
}

Term snapshot(const Term& pattern, std::span<const Term> slots) {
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
