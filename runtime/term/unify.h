// Unification, and the trail that undoes it.
#pragma once

#include <cstddef>

#include "runtime/term/arithmetic.h"
#include "runtime/term/literal.h"
#include "runtime/term/term.h"
#include "runtime/term/term_stack.h"

namespace conatus::engine {

// Binds variables in place, and remembers which.
class Unifier {
 public:
  // A cell that was bound, or else the address of a slot that was filled.
  using Entry = Term;

  explicit Unifier(Evaluator* evaluator = nullptr) : evaluator_(evaluator) {}

  [[nodiscard]] Evaluator* evaluator() const { return evaluator_; }
  void set_evaluator(Evaluator* evaluator) { evaluator_ = evaluator; }

  // The left side's annotations must be among the right side's. After a failure, some variables
  // may be bound: undo them.
  [[nodiscard]] bool unify(const Term& left, const Term& right) {
    return unify_easily(left, right) || unify_slowly(left, right, shallow_depth);
  }
  // Leaves nothing bound on failure.
  [[nodiscard]] bool try_unify(const Term& left, const Term& right);
  // Leaves nothing bound at all.
  [[nodiscard]] bool unifiable(const Term& left, const Term& right);

  // Matches each wanted annotation with the first that fits; a tail takes those left over.
  [[nodiscard]] bool unify_annotations(const Term& wanted, const Term& present);

  // `value` is not a bound variable.
  [[nodiscard]] bool bind(const Term& variable, const Term& value) {
    if (!value.is_plain() || (variable.cell().reachable != 0 && !value.is_ground())) {
      return bind_checked(variable, value);
    }
    bind_unchecked(variable, value);
    return true;
  }
  [[gnu::always_inline]] void bind_unchecked(const Term& variable, Term value) {
    trail_.push(variable);
    variable.cell().value.fill(std::move(value));
  }

  void remember_slot(Term& slot) { trail_.push(Term::address(&slot)); }
  void remember_cell(const Term& variable) { trail_.push(variable); }

  [[nodiscard]] std::size_t mark() const { return trail_.size(); }
  [[gnu::always_inline]] void undo(std::size_t mark) {
    while (trail_.size() > mark) {
      unbind(trail_.back());
      trail_.pop();
    }
  }
  // Undoes all, but keeps the trail, for a loop that binds the same again.
  [[gnu::always_inline]] void unbind_all() {
    for (const Entry& entry : trail_.all()) unbind(entry);
  }
  // Makes the bindings since `mark` final.
  void forget(std::size_t mark) { trail_.shrink(mark); }

  void give_back() { trail_.give_back(); }

  [[nodiscard]] std::span<const Entry> trail() const { return trail_.all(); }

 private:
  class Walk;

  [[gnu::always_inline]] static void unbind(const Entry& entry) {
    (entry.is_variable() ? entry.cell().value : *entry.target<Term>()).clear();
  }
  // Whether the two are the same, or an unbound variable has just been given a ground value.
  [[gnu::always_inline]] bool unify_easily(const Term& left, const Term& right) {
    if (left.is(right)) return true;
    if (!left.is_unbound() || !right.is_plain() || !right.is_ground()) return false;
    bind_unchecked(left, right);
    return true;
  }
  bool unify_slowly(const Term& left, const Term& right, int depth);
  bool unify_rare(const Term& left, const Term& right);
  bool bind_checked(const Term& variable, const Term& value);

  TermStack trail_;
  Evaluator* evaluator_;
  std::uint32_t annotation_depth_ = 0;
};

// In Jason a plain variable stands only for literals of the default namespace.
[[nodiscard]] inline bool fits_plain_variable(const Term& value) {
  if (!is_decorated(value)) return true;
  const Term& space = value[namespace_part].value();
  return space.is("default") || !space.is_atom();
}

// `Literal =.. [Namespace, Functor, Arguments, Annotations]`, in either direction.
[[nodiscard]] bool unify_with_parts(const Term& literal, const Term& parts, Unifier& unifier);

}  // namespace conatus::engine
