#include "runtime/term/pattern.h"

#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace conatus::engine {

namespace {

// A power could turn a NaN into a number, and a quotient could throw too early.
[[gnu::noinline]] double calculate_or_pass_on(Arithmetic operation, double left, double right) {
  return std::isunordered(left, right) ? left + right : calculate(operation, left, right);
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

double Bindings::calculate_expression(const Term* slots, Compound& expression) {
  if (expression.form != Form::expression) return std::numeric_limits<double>::quiet_NaN();
  const auto operation = static_cast<Arithmetic>(expression.detail);
  const double left = number(slots, expression.begin()[0]);
  if (expression.size == 1) [[unlikely]]
    return operation == Arithmetic::subtract ? 0 - left : left;
  const double right = number(slots, expression.begin()[1]);
  if (operation == Arithmetic::add) return left + right;
  if (operation == Arithmetic::subtract) return left - right;
  if (operation == Arithmetic::multiply) return left * right;
  return calculate_or_pass_on(operation, left, right);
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
    if (Term value = ground_value(part); !value.is_empty()) {
      copy.add_ground(std::move(value));
      continue;
    }
    const bool is_new = part.is_slot() && slot(part).is_empty();
    copy.add(is_new ? new_variable(part) : build_resolved(part, evaluator));
  }
  return copy.finish();
}

[[gnu::noinline]] Term Bindings::build_rare(const Term& pattern, Evaluator* evaluator) const {
  if (!pattern.has_slots()) return resolve(pattern, evaluator);
  Compound& original = pattern.compound();
  if (original.form == Form::decorated && pattern[core_part].is_structure() &&
      pattern[namespace_part].is_atom() && pattern[annotations_part].is_nil()) {
    // No value can change these decorations, which the compiler has put in normal form.
    return make_compound(Form::decorated, original.detail,
                         build_resolved(pattern[core_part], evaluator), pattern[namespace_part],
                         Term::nil());
  }
  Evaluator* inner = quotes_parts(pattern) ? nullptr : evaluator;
  if (original.form == Form::expression && original.size == 2) {
    // An operand that needs a function leaves no reason to build the sum around it.
    Term left = build_resolved(pattern[0], inner);
    Term right = build_resolved(pattern[1], inner);
    if (left.is_number() && right.is_number()) {
      return Term(calculate(operator_of<Arithmetic>(pattern), left.number(), right.number()));
    }
    return simplify(
        make_compound(Form::expression, original.detail, std::move(left), std::move(right)),
        evaluator);
  }
  if (original.form == Form::function && original.size == first_function_argument + 1 &&
      inner != nullptr) {
    Term argument = build_resolved(pattern[first_function_argument], inner);
    if (Term result = inner->apply(function_of(pattern), {&argument, 1}); !result.is_empty())
      return result;
    return make_compound(Form::function, 0, pattern[name_part], pattern[address_part],
                         std::move(argument));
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
