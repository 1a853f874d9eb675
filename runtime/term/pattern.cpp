#include "runtime/term/pattern.h"

#include <utility>
#include <vector>

namespace conatus {

Term Bindings::new_variable(const Term& pattern) const {
  Term variable = Term::variable(pattern.slot_name());
  fill(slot(pattern), variable);
  return variable;
}

Term Bindings::calculate_expression(const Term& expression) const {
  const auto operation = operator_of<Arithmetic>(expression);
  double left = 0;
  double right = 0;
  if (!number(expression[0], left)) return {};
  if (expression.compound().size == 1) return Term(operation == Arithmetic::subtract ? -left : left);
  if (!number(expression[1], right)) return {};
  return Term(calculate(operation, left, right));
}

Term Bindings::build_compound(const Term& pattern, bool resolved, Evaluator* evaluator) const {
  if (!pattern.has_slots()) return resolve(pattern, evaluator);
  Compound& original = pattern.compound();
  Evaluator* inner = evaluator;
  if (!pattern.is_plain()) {
    if (original.form == Form::expression) {
      if (Term calculated = calculate_expression(pattern); calculated.is_number()) return calculated;
    }
    resolved = true;
    if (quotes_parts(pattern)) inner = nullptr;
  }
  CompoundBuilder copy(original.form, original.size, original.detail);
  for (const Term& part : original) copy.add(resolved ? build_resolved(part, inner) : build(part));
  return pattern.is_plain() ? copy.finish() : simplify(copy.finish(), evaluator);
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
    return flipped ? unifier_->unify(value, held) : unifier_->unify(held, value);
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
