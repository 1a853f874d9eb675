// Compiled code holds patterns: terms whose variables are slots of a frame. These are the three
// things done with one, and the innermost loops of the whole runtime.
//
// A slot stays empty until it gets a value, so most variables never need a cell. These functions
// recurse, but only through parts that hold slots, whose depth the compiler bounds.
#pragma once

#include <cmath>

#include "runtime/term/arithmetic.h"
#include "runtime/term/rewrite.h"
#include "runtime/term/term.h"
#include "runtime/term/unify.h"

namespace conatus::engine {

class Bindings {
 public:
  // With `remember`, slots that get filled go on the unifier's trail.
  Bindings(Term* slots, Unifier& unifier, bool remember)
      : slots_(slots), unifier_(&unifier), remember_(remember) {}

  [[nodiscard]] Unifier& unifier() const { return *unifier_; }
  [[nodiscard]] Term* slots() const { return slots_; }
  [[nodiscard]] bool remembers() const { return remember_; }
  void use(Term* slots, bool remember) {
    slots_ = slots;
    remember_ = remember;
  }
  void use(Unifier& unifier) { unifier_ = &unifier; }
  void set_remember(bool remember) { remember_ = remember; }
  [[nodiscard]] Term& slot(const Term& pattern) const { return slots_[pattern.slot_index()]; }

  // What the pattern stands for, if that needs no building; otherwise the pattern itself.
  [[nodiscard, gnu::always_inline]] const Term& peek(const Term& pattern) const {
    if (!pattern.is_slot()) return pattern.value();
    const Term& held = slot(pattern);
    return held.is_empty() ? pattern : held.value();
  }

  // The pattern's value, where operators alone lead to a number. Otherwise it is NaN, for the slow
  // path to look into: every other term is a NaN already, so no operand needs a check.
  [[nodiscard, gnu::always_inline]] double number(const Term& pattern) const {
    return number(slots_, pattern);
  }

  // Puts what the pattern stands for in raw memory, if that is plain, ground and at hand, as most
  // arguments are. Gives whether it was.
  [[nodiscard, gnu::always_inline]] bool place_ground(const Term& pattern, Term* place) const {
    const Term* value = &pattern;
    if (pattern.is_slot()) {
      value = &slot(pattern);
      if (value->is_empty()) return false;
      if (!value->is_leaf()) value = &value->value();
    } else if (!pattern.is_plain()) {
      const double result = number(pattern);
      new (place) Term(result);
      return !std::isnan(result);
    }
    if (!value->is_constant() && (!value->is_plain() || value->compound().ground == 0))
      return false;
    new (place) Term(*value);
    return true;
  }

  // The term that the pattern stands for. Values of slots are shared, not resolved.
  [[nodiscard, gnu::always_inline]] Term build(const Term& pattern) const {
    if (pattern.is_slot()) {
      const Term& held = slot(pattern);
      if (held.is_leaf()) return held;
      return held.is_empty() ? new_variable(pattern) : Term(held.value());
    }
    if (pattern.is_constant()) return pattern;
    if (!pattern.is_plain()) return build_other(pattern, unifier_->evaluator());
    if (pattern.compound().slots != 0) return in_register(build_plain(pattern));
    return resolve(pattern, unifier_->evaluator());
  }

  // The same, resolved throughout, so that it outlives any backtracking.
  [[nodiscard, gnu::always_inline]] Term build_resolved(const Term& pattern) const {
    return build_resolved(pattern, unifier_->evaluator());
  }
  // The same, but functions are left for later.
  [[nodiscard]] Term build_quoted(const Term& pattern) const {
    return build_resolved(pattern, nullptr);
  }

  // Unifies without building what is only compared. The pattern is the left side, unless `flipped`.
  [[nodiscard, gnu::always_inline]] bool match(const Term& pattern, const Term& term,
                                               bool flipped = false) const {
    if (pattern.is_slot()) {
      Term& held = slot(pattern);
      if (held.is_empty() && (term.is_plain() || term.is_unbound())) {
        fill(held, term);
        return true;
      }
      if (held.is(term)) return true;
      if (held.is_atom() && term.is_atom()) return false;
    } else if (pattern.is(term)) {
      return true;
    }
    return match_slowly(pattern, term, flipped);
  }

  // The same for a slot, and a term that is no bound variable.
  [[nodiscard, gnu::always_inline]] bool match_slot(Term& held, const Term& given,
                                                    bool flipped) const {
    if (held.is_empty()) {
      if (!given.is_plain() && !fits_plain_variable(given)) return false;
      fill(held, given);
      return true;
    }
    const Term& own = held.value();
    if (given.is_variable() && own.is_plain()) return unifier_->bind(given, own);
    if (own.is_variable() && given.is_plain()) return unifier_->bind(own, given);
    if (own.is_number() && given.is_number())
      return own.is(given) || own.number() == given.number();
    return flipped ? unifier_->unify(given, own) : unifier_->unify(own, given);
  }

  [[gnu::always_inline]] void fill(Term& slot, Term value) const {
    if (remember_) unifier_->remember_slot(slot);
    slot.fill(std::move(value));
  }

 private:
  [[nodiscard, gnu::always_inline]] Term build_resolved(const Term& pattern,
                                                        Evaluator* evaluator) const {
    if (pattern.is_slot()) {
      const Term& held = slot(pattern);
      if (held.is_leaf()) return held;
      return held.is_empty() ? new_variable(pattern) : resolve(held, evaluator);
    }
    if (pattern.is_constant()) return pattern;
    if (!pattern.is_plain()) return build_other(pattern, evaluator);
    if (pattern.compound().slots != 0) return in_register(build_resolved_plain(pattern, evaluator));
    return resolve(pattern, evaluator);
  }
  [[nodiscard, gnu::always_inline]] Term build_other(const Term& pattern,
                                                     Evaluator* evaluator) const {
    const double value = number(pattern);
    return !std::isnan(value) ? Term(value) : in_register(build_rare(pattern, evaluator));
  }
  [[nodiscard, gnu::always_inline]] Term new_variable(const Term& pattern) const {
    Term variable = Term::variable(pattern.slot_name());
    if (!pattern.is_lone_slot()) fill(slot(pattern), variable);
    return variable;
  }
  [[nodiscard, gnu::always_inline]] static double number(const Term* slots, const Term& pattern) {
    if (pattern.is_slot()) return slots[pattern.slot_index()].value().number();
    return pattern.tag() == Tag::other ? calculate_expression(slots, pattern.compound())
                                       : pattern.number();
  }
  [[nodiscard]] static double calculate_expression(const Term* slots,
                                                   Compound& expression) noexcept;
  [[nodiscard]] Term build_plain(const Term& pattern) const;
  [[nodiscard]] Term build_resolved_plain(const Term& pattern, Evaluator* evaluator) const;
  [[nodiscard]] Term build_call(const Term& pattern, Evaluator& evaluator) const;
  [[nodiscard]] Term build_decorated(const Term& pattern, Evaluator* evaluator) const;
  [[nodiscard]] Term build_rare(const Term& pattern, Evaluator* evaluator) const;
  [[nodiscard]] bool match_slowly(const Term& pattern, const Term& term, bool flipped) const;

  Term* slots_;
  Unifier* unifier_;
  bool remember_;
};

// The pattern as a term of its own, with a new variable for each slot.
[[nodiscard]] Term instantiate(const Term& pattern, std::size_t slot_count);
// The pattern with the values that `slots` hold now, which it leaves as they are.
[[nodiscard]] Term substitute(const Term& pattern, std::span<const Term> slots);

// Throws if building the pattern would recurse too deeply.
void check_pattern_depth(const Term& pattern);

}  // namespace conatus::engine
