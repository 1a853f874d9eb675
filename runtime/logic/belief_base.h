// An agent's facts and rules.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/compile/code.h"
#include "runtime/logic/store.h"
#include "runtime/term/literal.h"
#include "runtime/term/unify.h"

namespace conatus::engine {

// A belief, or the part of one that came or went.
struct Fact {
  Term literal;  // Without annotations.
  Annotations annotations;

  // Takes a literal apart. It gets source(self) unless it names a source.
  [[nodiscard]] static Fact of(const Term& literal) {
    return {without_annotations(literal), Annotations::with_source(annotations_of(literal))};
  }
  // The same, but it gets source(percept) in any case.
  [[nodiscard]] static Fact perceived(Term literal) {
    Annotations source = Annotations::from(known("percept"));
    if (annotations_of(literal).is_nil()) return {std::move(literal), std::move(source)};
    return of(add_annotations(literal, source.list()));
  }
  [[nodiscard]] bool is_ground() const {
    return literal.is_ground() && annotations.packed().is_ground();
  }
  [[nodiscard]] Term whole() const { return annotations.on(literal); }
};

class BeliefBase : public Store {
 public:
  using Store::Store;

  // Leaves in `fact` only the annotations that are new, and tells whether there were any.
  bool add(const Key& key, Fact& fact, bool at_front);
  // Does nothing if an equal rule is there.
  void add_rule(const Term& rule, bool at_front);

  // Takes the wanted annotations from the first fact that fits, binding variables. A fact goes with
  // its last source. Gives what was removed.
  std::optional<Fact> remove(const Key& key, const Fact& wanted, Unifier& unifier);
  // What `-+` removes: the same, whatever the arguments, and binding nothing.
  std::optional<Fact> remove_replaced(const Key& key, const Fact& replacement, Unifier& unifier);
  // The usual `-+`, done in place: of a predicate's one fact, when both have only source(self).
  // Gives whether this was such a case, and then leaves the old literal in `literal`.
  [[gnu::always_inline]] bool replace_only(const Key& key, Term& literal) {
    Sequence* sequence = find_own(key);
    if (sequence == nullptr || sequence->size() != 1 ||
        !(*sequence)[sequence->first()].payload.is("self"))
      return false;
    sequence->swap_only(literal, -next_version());
    return true;
  }
  // The same for a fact whose packed annotations are just `source`. It gives nothing back.
  bool replace_only(const Key& key, Term literal, const Term& source) {
    Sequence* sequence = find_own(key);
    if (sequence == nullptr || sequence->size() != 1 ||
        !(*sequence)[sequence->first()].payload.is(source))
      return false;
    sequence->swap_only(literal, -next_version());
    return true;
  }
  // The literal of such a fact, whose numbers may then be overwritten for as long as nothing else
  // refers to it, and this is not changed otherwise. Null if that is not so now.
  [[nodiscard]] Compound* only_structure(const Key& key, const Term& source) {
    const Sequence* sequence = find_own(key);
    if (sequence == nullptr || sequence->size() != 1) return nullptr;
    const Term& head = (*sequence)[sequence->first()].head;
    if (!head.is_structure() || !head.is_counted() || head.compound().references != 1)
      return nullptr;
    // Putting it in its own place drops the indexes.
    return replace_only(key, head, source) ? &head.compound() : nullptr;
  }
  bool remove_rule(const Term& rule, Unifier& unifier);
  // Removes every fact that fits, whatever its sources, and gives them.
  std::vector<Fact> abolish(const Term& pattern, Unifier& unifier);

  // The facts, with their annotations, and the rules that may fit a literal or a variable.
  [[nodiscard]] std::vector<Term> facts(const Term& pattern) const;
  [[nodiscard]] std::vector<Term> rules(const Term& pattern) const;

 private:
  [[nodiscard]] std::vector<Cursor> cursors(const Term& pattern) const;
  Fact take_annotations(const Key& key, Position position, Annotations taken);
};

// A rule as a term with variables of its own.
[[nodiscard]] Term rule_term(const Rule& rule);

}  // namespace conatus::engine
