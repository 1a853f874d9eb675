// Literals: an atom or a structure, perhaps with a namespace, a negation and annotations.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/term/term.h"

namespace conatus::engine {

enum DecoratedPart : std::uint8_t { core_part, namespace_part, annotations_part };

[[nodiscard]] inline bool is_decorated(const Term& term) { return term.has_form(Form::decorated); }

// Without its namespace, negation and annotations.
[[nodiscard]] inline const Term& core_of(const Term& term) {
  return is_decorated(term) ? term[core_part].value() : term;
}
[[nodiscard]] inline bool is_literal(const Term& term) {
  return core_of(term).is_structure() || core_of(term).is_atom();
}
// A variable, perhaps decorated.
[[nodiscard]] inline bool is_unknown(const Term& term) {
  return core_of(term).is_variable() || core_of(term).is_slot();
}
[[nodiscard]] inline bool is_negated(const Term& term) {
  return is_decorated(term) && term.compound().detail != 0;
}
[[nodiscard]] inline Term namespace_of(const Term& term) {
  return is_decorated(term) ? term[namespace_part].value() : known("default");
}
[[nodiscard]] inline Term annotations_of(const Term& term) {
  return is_decorated(term) ? term[annotations_part].value() : Term::nil();
}
[[nodiscard]] inline const Term& functor_of(const Term& literal) {
  const Term& core = core_of(literal);
  return core.is_structure() ? core[0] : core;
}
[[nodiscard, gnu::always_inline]] inline std::span<const Term> arguments_of(const Term& literal) {
  const Term& core = literal.is_plain() ? literal : core_of(literal);
  return core.is_structure() ? core.compound().parts().subspan(1) : std::span<const Term>();
}
// A literal whose name has a dot, such as .print(X).
[[nodiscard]] bool is_internal_action(const Term& term);

// The one normal form: decorations of `core` are merged in, annotations are sorted, and nothing is
// wrapped without need. Only literals and variables can be decorated; other terms come back as is.
[[nodiscard]] Term decorate(const Term& core, const Term& space, bool negated,
                            const Term& annotations);
// Whether decorate() would give the same again.
[[nodiscard]] bool is_in_normal_form(const Term& decorated);
// With exactly these annotations, which must already be a sorted set.
[[nodiscard]] Term with_annotations(const Term& literal, Term annotations);
[[nodiscard]] inline Term without_annotations(const Term& literal) {
  return is_decorated(literal) ? with_annotations(literal, Term::nil()) : literal;
}
// For a literal of the default namespace that has no annotations. `space` is an atom.
[[nodiscard]] Term in_namespace(Term literal, const Term& space);
[[nodiscard]] Term add_annotations(const Term& literal, const Term& annotations);

[[nodiscard]] Term annotation_set(std::vector<Term> annotations, Term tail = Term::nil());
// The first annotation `name(_)` of a list, or null.
[[nodiscard]] const Term* find_annotation(const Term& annotations, KnownName name);
// The one structure of that name in a list. Null if there is none, or if others might match too.
[[nodiscard]] const Term* only_annotation_named(const Term& annotations, const Term& name);
[[nodiscard]] bool is_source(const Term& annotation);
[[nodiscard]] Term without_sources(const Term& annotations);
// Marks a literal, or each in a list, as coming from `source`. Its earlier sources are nested.
[[nodiscard]] Term with_nested_source(const Term& term, const Term& source);

// The annotations of a belief or an event. Nearly all are one source, which takes no memory.
class Annotations {
 public:
  Annotations() : packed_(Term::nil()) {}
  // `list` is a sorted set.
  [[nodiscard]] static Annotations of(const Term& list);
  // As they are once `agent` has told them. Their earlier sources are nested.
  [[nodiscard]] static Annotations told_by(const Term& agent, const Term& list);
  // Adds source(self) unless the list names a source.
  [[nodiscard]] static Annotations with_source(const Term& list);
  [[nodiscard]] static Annotations from(Term agent) { return Annotations(std::move(agent)); }
  [[nodiscard]] static Annotations self() { return from(known("self")); }
  // The inverse of packed().
  [[nodiscard]] static Annotations unpack(Term packed) { return Annotations(std::move(packed)); }

  // An atom A for [source(A)], or else the list.
  [[nodiscard]] const Term& packed() const { return packed_; }
  [[nodiscard]] Term list() const;
  [[nodiscard]] Term on(const Term& literal) const { return with_annotations(literal, list()); }

 private:
  explicit Annotations(Term packed) : packed_(std::move(packed)) {}

  Term packed_;
};

}  // namespace conatus::engine
