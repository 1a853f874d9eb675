#include "runtime/logic/belief_base.h"

#include <algorithm>

#include "runtime/term/list.h"
#include "runtime/term/pattern.h"

namespace conatus::engine {
namespace {

Fact fact_at(const Sequence::Entry& entry) { return {entry.head, entry.annotations()}; }

bool is_only_source(const Annotations& wanted, const Term& present) {
  const Term* source =
      wanted.packed().is_atom() ? only_annotation_named(present, known("source")) : nullptr;
  return source != nullptr && source->compound().size == 2 && (*source)[1].is(wanted.packed());
}

// The payload's set, if it has one in which these annotations can be looked up.
AnnotationSet* set_for(const Annotations& wanted, const Term& payload) {
  AnnotationSet* set = AnnotationSet::in(payload);
  return set != nullptr && AnnotationSet::can_hold(wanted.list()) ? set : nullptr;
}

Term with_open_arguments(const Term& literal) {
  std::vector<Term> arguments(arguments_of(literal).size());
  std::ranges::generate(arguments, [] { return Term::variable(); });
  return decorate(structure_of(functor_of(literal), arguments), namespace_of(literal),
                  is_negated(literal), annotations_of(literal));
}

// The items of `list` that are not in `others`.
std::vector<Term> difference(const Term& list, const Term& others) {
  std::vector<Term> items = Items(list).to_vector();
  std::erase_if(items, [&](const Term& item) {
    return std::ranges::any_of(Items(others),
                               [&](const Term& other) { return equal(item, other); });
  });
  return items;
}

}  // namespace

bool BeliefBase::add(const Key& key, Fact& fact, bool at_front) {
  const Sequence* sequence = find(key);
  const Position position = sequence != nullptr ? sequence->find(fact.literal) : nowhere;
  if (position == nowhere) {
    insert(key, fact.literal, fact.annotations.packed(), at_front);
    return true;
  }
  const Term& packed = (*sequence)[position].payload;
  if (packed.is(fact.annotations.packed())) return false;
  const Term given = fact.annotations.list();
  if (AnnotationSet* set = AnnotationSet::in(packed);
      set != nullptr && AnnotationSet::can_hold(given)) {
    std::vector<Term> added = Items(given).to_vector();
    std::erase_if(added, [&](const Term& each) { return !set->add(each); });
    if (added.empty()) return false;
    next_version();
    fact.annotations = Annotations::of(make_list(added));
    return true;
  }
  const Term old = Sequence::annotations_in(packed).list();
  std::vector<Term> merged = difference(given, old);
  if (merged.empty()) return false;
  fact.annotations = Annotations::of(make_list(merged));
  std::ranges::copy(Items(old), std::back_inserter(merged));
  const bool is_long = merged.size() >= AnnotationSet::least;
  Term all = annotation_set(std::move(merged));
  if (is_long && AnnotationSet::can_hold(all)) all = AnnotationSet::payload_of(all);
  edit(key, fact.literal).set_payload(position, std::move(all));
  return true;
}

void BeliefBase::add_rule(const Term& rule, bool at_front) {
  const Rule& code = rule_of(rule);
  if (const Sequence* sequence = find(Key(code.head));
      sequence != nullptr && sequence->has_code()) {
    for (Cursor cursor(*sequence, code.head); !cursor.done(); cursor.advance()) {
      if (cursor.entry().is_code() && equal(rule_of(cursor.entry().payload).source, code.source))
        return;
    }
  }
  insert(Key(code.head), code.head, rule, at_front);
}

std::optional<Fact> BeliefBase::remove(const Key& key, const Fact& wanted, Unifier& unifier) {
  const Sequence* sequence = find(key);
  if (sequence == nullptr) return std::nullopt;
  const auto has_annotations = [&](const Sequence::Entry& entry) {
    if (entry.payload.is_atom() && wanted.annotations.packed().is_atom()) {
      return entry.payload.is(wanted.annotations.packed());
    }
    if (const AnnotationSet* set = set_for(wanted.annotations, entry.payload)) {
      const Term all = wanted.annotations.list();
      return std::ranges::all_of(Items(all), [&](const Term& each) { return set->contains(each); });
    }
    if (is_only_source(wanted.annotations, entry.payload)) return true;
    return unifier.unify_annotations(wanted.annotations.list(),
                                     renamed(fact_at(entry).annotations.list()));
  };
  const auto take = [&](Position position) {
    const Term& packed = wanted.annotations.packed();
    return take_annotations(
        key, position,
        packed.is_ground() ? wanted.annotations
                           : Annotations::of(annotation_set(Items(resolve(packed)).to_vector())));
  };
  const std::size_t mark = unifier.mark();
  const Position exact = wanted.literal.is_ground() ? sequence->find(wanted.literal) : nowhere;
  if (exact != nowhere) {
    if (has_annotations((*sequence)[exact])) return take(exact);
    unifier.undo(mark);  // There may be an equal one, if it is an artifact's property.
  }
  const Term listed = sequence->size() > Sequence::few ? wanted.annotations.list() : Term::nil();
  for (Cursor cursor(*sequence, arguments_of(wanted.literal), &listed); !cursor.done();
       cursor.advance()) {
    const Sequence::Entry& entry = cursor.entry();
    const bool fits =
        !entry.is_code() && (exact != nowhere ? equal(wanted.literal, entry.head)
                                              : unifier.unify(wanted.literal, renamed(entry.head)));
    if (fits && has_annotations(entry)) return take(cursor.position());
    unifier.undo(mark);
  }
  return std::nullopt;
}

std::optional<Fact> BeliefBase::remove_replaced(const Key& key, const Fact& replacement,
                                                Unifier& unifier) {
  const Sequence* sequence = find(key);
  if (sequence == nullptr) return std::nullopt;
  if (!replacement.annotations.packed().is("self")) {
    const std::size_t mark = unifier.mark();
    const Term pattern = with_open_arguments(replacement.whole());
    std::optional<Fact> removed = remove(key, Fact::of(pattern), unifier);
    unifier.undo(mark);
    return removed;
  }
  for (Position at = sequence->first(); at != nowhere; at = (*sequence)[at].link.next) {
    const Term packed = (*sequence)[at].annotations().packed();
    if (packed.is("self") ||
        (packed.is_pair() && difference(Annotations::self().list(), packed).empty())) {
      return take_annotations(key, at, Annotations::self());
    }
  }
  return std::nullopt;
}

Fact BeliefBase::take_annotations(const Key& key, Position position, Annotations taken) {
  Sequence& sequence = edit(key, {});
  Fact removed = {sequence[position].head, std::move(taken)};
  if (AnnotationSet* set = set_for(removed.annotations, sequence[position].payload)) {
    const Term all = removed.annotations.list();
    for (const Term& each : Items(all)) set->remove(each);
    if (set->has_source()) return removed;
  } else if (const Term packed = sequence[position].annotations().packed();
             !packed.is_atom() && !is_only_source(removed.annotations, packed)) {
    // source(a) takes source(a)[source(b)] with it.
    Unifier unifier;
    const Term wanted = removed.annotations.list();
    std::vector<Term> rest = Items(packed).to_vector();
    std::erase_if(rest, [&](const Term& present) {
      return std::ranges::any_of(
          Items(wanted), [&](const Term& each) { return unifier.unifiable(each, present); });
    });
    if (std::ranges::any_of(rest, is_source)) {
      sequence.set_payload(position, Annotations::of(make_list(rest)).packed());
      return removed;
    }
  }
  sequence.erase(position);
  return removed;
}

bool BeliefBase::remove_rule(const Term& rule, Unifier& unifier) {
  for (Cursor& cursor : cursors(without_annotations(rule[0]))) {
    for (; !cursor.done(); cursor.advance()) {
      if (!cursor.entry().is_code()) continue;
      if (!unifier.try_unify(rule, rule_term(rule_of(cursor.entry().payload)))) continue;
      erase(Key(cursor.entry().head), cursor.position());
      return true;
    }
  }
  return false;
}

std::vector<Fact> BeliefBase::abolish(const Term& pattern, Unifier& unifier) {
  std::vector<Fact> removed;
  std::vector<Position> positions;
  const bool bare = Key::exists_for(pattern) && annotations_of(pattern).is_nil();
  for (Cursor& cursor : cursors(pattern)) {
    for (; !cursor.done(); cursor.advance()) {
      meter::tick();
      if (cursor.entry().is_code()) continue;
      Fact fact = fact_at(cursor.entry());
      if (!unifier.unifiable(pattern, bare ? fact.literal : fact.whole())) continue;
      meter::tick();  // Now, since the removal must not stop halfway.
      removed.push_back(std::move(fact));
      positions.push_back(cursor.position());
    }
  }
  for (std::size_t index = 0; index < removed.size(); ++index) {
    erase(Key(removed[index].literal), positions[index]);
  }
  return removed;
}

std::vector<Cursor> BeliefBase::cursors(const Term& pattern) const {
  if (Key::exists_for(pattern)) {
    const Sequence* sequence = find(Key(pattern));
    if (sequence == nullptr) return {};
    const Term annotations = annotations_of(pattern);
    return {Cursor(*sequence, arguments_of(pattern), &annotations)};
  }
  std::vector<Cursor> found;
  for (const Sequence* sequence : sequences()) {
    if (is_unknown(pattern) || functor_of(pattern).is(functor_of(sequence->name()))) {
      found.emplace_back(*sequence);
    }
  }
  return found;
}

std::vector<Term> BeliefBase::facts(const Term& pattern) const {
  std::vector<Term> found;
  for (Cursor& cursor : cursors(pattern)) {
    for (; !cursor.done(); cursor.advance()) {
      meter::tick();
      if (!cursor.entry().is_code()) found.push_back(renamed(fact_at(cursor.entry()).whole()));
    }
  }
  return found;
}

std::vector<Term> BeliefBase::rules(const Term& pattern) const {
  std::vector<Term> found;
  for (Cursor& cursor : cursors(pattern)) {
    for (; cursor.sequence().has_code() && !cursor.done(); cursor.advance()) {
      if (cursor.entry().is_code()) found.push_back(rule_term(rule_of(cursor.entry().payload)));
    }
  }
  return found;
}

Term rule_term(const Rule& rule) {
  Term term = instantiate(rule.source, rule.slot_count);
  if (term.has_form(Form::rule)) return term;
  return make_compound(Form::rule, 0, std::move(term), known("true"));
}

}  // namespace conatus::engine
