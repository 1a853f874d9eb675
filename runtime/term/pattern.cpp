#include "runtime/term/pattern.h"

#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace conatus {

Term Bindings::new_variable(const Term& pattern) const {
  Term variable = Term::variable(pattern.slot_name());
  fill(slot(pattern), variable);
  return variable;
}

double Bindings::calculate_expression(Compound& expression) const {
  if (expression.form != Form::expression) return std::numeric_limits<double>::quiet_NaN();
  const auto operation = static_cast<Arithmetic>(expression.detail);
  const double left = number(expression.begin()[0]);
  if (expression.size == 1) return operation == Arithmetic::subtract ? 0 - left : left;
  const double right = number(expression.begin()[1]);
  // Unlike the other operators, a power can turn a NaN into a number.
  if (operation == Arithmetic::power && std::isunordered(left, right)) return left + right;
  return calculate(operation, left, right);
}

Term Bindings::build_plain(const Term& pattern) const {
  Compound& original = pattern.compound();
  CompoundBuilder copy(original.form, original.size);
  for (const Term& part : original) copy.add(build(part));
  return copy.finish();
}

Term Bindings::build_resolved_slowly(const Term& pattern, Evaluator* evaluator) const {
  if (pattern.is_slot()) {
    const Term& held = slot(pattern);
    return held.is_empty() ? new_variable(pattern) : resolve(held, evaluator);
  }
  if (pattern.is_plain() && pattern.has_slots()) return build_resolved_plain(pattern, evaluator);
  return build_rare(pattern, evaluator);
}

[[gnu::noinline]] Term Bindings::build_resolved_plain(const Term& pattern,
                                                      Evaluator* evaluator) const {
  Compound& original = pattern.compound();
  CompoundBuilder copy(original.form, original.size);
  for (const Term& part : original) {
    const double value =
        part.tag() == Tag::other ? calculate_expression(part.compound()) : part.number();
    copy.add(std::isnan(value) ? build_resolved(part, evaluator) : Term(value));
  }
  return copy.finish();
}

[[gnu::noinline]] Term Bindings::build_rare(const Term& pattern, Evaluator* evaluator) const {
  if (!pattern.has_slots()) return resolve(pattern, evaluator);
  Compound& original = pattern.compound();
  if (const double value = calculate_expression(original); !std::isnan(value)) return Term(value);
  Evaluator* inner = quotes_parts(pattern) ? nullptr : evaluator;
  CompoundBuilder copy(original.form, original.size, original.detail);
  for (const Term& part : original) copy.add(build_resolved(part, inner));
  return simplify(copy.finish(), evaluator);
}

bool Bindings::match_slowly(const Term& pattern, const Term& term, bool flipped) const {
  const Term& value = term.value();
  if (pattern.is_slot()) {
    Term& held = slot(pattern);
    if (held.is_empty()) {
      if (!value.is_plain() && !fits_plain_variable(value)) return false;
      fill(held, value);
      return true;
    }
    const Term& other = held.value();
    if (other.is_number() && value.is_number())
      return other.is(value) || other.number() == value.number();
    return flipped ? unifier_->unify(value, other) : unifier_->unify(other, value);
  }
  if (pattern.is_plain() && pattern.has_slots()) {
    if (value.tag() == pattern.tag()) {
      const std::size_t size = pattern.compound().size;
      if (size != value.compound().size) return false;
      for (std::size_t index = 0; index < size; ++index) {
        if (!match(pattern[index], value[index], flipped)) return false;
      }
      return true;
    }
    if (value.is_plain()) return false;
  }
  const Term built = build(pattern);
  if (value.is_variable() && built.is_plain()) return unifier_->bind(value, built);
  return flipped ? unifier_->unify(value, built) : unifier_->unify(built, value);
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
    return bindings.build_quoted(pattern);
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

}  // namespace conatus
