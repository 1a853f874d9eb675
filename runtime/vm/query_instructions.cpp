#include "runtime/vm/query_instructions.h"

#include <algorithm>

#include "runtime/term/print.h"

namespace conatus::engine::vm {
namespace {

Next push_choice(Machine& machine, Choice::Kind kind, const Instruction& own) {
  machine.push_choice(kind, own.target(), machine.query->unifier.mark());
  return own.next();
}

// `choose` takes the first item, and `suffix` the whole list. The rest is left for a retry.
Next take_first(Machine& machine, const Instruction& own, const Term& items) {
  if (!items.is_pair()) return failure;
  if (items[1].is_pair())
    machine.push_choice(Choice::Kind::items, &own, machine.query->unifier.mark()).held = items[1];
  return next_if(machine.bindings.match(own.left, own.opcode == Opcode::suffix ? items : items[0]),
                 own);
}

// A number in its place says that a rule's head has matched the annotations already.
const Term& found_annotations(const Machine& machine, const Instruction& own) {
  return machine.bindings.peek(own.right);
}

// For a .count of all the facts of a predicate, which needs no search. Otherwise null.
const Sequence* predicate_counted_whole(const Machine& machine, const Instruction& gather) {
  const Instruction& call = *gather.next();
  if (call.opcode != Opcode::consult || call.next()->opcode != Opcode::collect ||
      static_cast<Gathering>(call.next()->detail) != Gathering::count ||
      !call.site->space.is_empty())
    return nullptr;
  const Sequence* facts = subscriptions::find_beliefs(machine.agent, call.site->key);
  return facts != nullptr && facts->all_fit(call.site->arguments, machine.bindings.slots())
             ? facts
             : nullptr;
}

Term result_of(Gathering gathering, Gathered& gathered) {
  std::vector<Term>& items = gathered.items;
  switch (gathering) {
    case Gathering::count:
      return Term(static_cast<double>(gathered.count));
    case Gathering::any:
      return gathered.count > 0 ? known("true") : known("false");
    case Gathering::least:
      return items.empty() ? Term() : std::ranges::min(items, TermOrder());
    case Gathering::greatest:
      return items.empty() ? Term() : std::ranges::max(items, TermOrder());
    default:
      if (gathering == Gathering::set) sort_unique(items);
      return make_list(items);
  }
}

}  // namespace

Next match_namespace(Machine& machine, const Instruction& own) {
  return next_if(machine.bindings.match(own.left, namespace_of(machine.frame->goal)), own);
}

Next match_annotations(Machine& machine, const Instruction& own) {
  const Bindings& bindings = machine.bindings;
  const Annotations& present = machine.frame->annotations;
  const Term& wanted = own.left;
  const Term& first = wanted.is_pair() ? wanted[0] : wanted;
  const Term& list = present.packed();
  if (list.is_atom() && first.is_structure() && first.compound().size == 2 && wanted[1].is_nil())
    return next_if(first[0].is("source") && bindings.match(first[1], list), own);
  // Each annotation with a name that occurs once can be matched where it is.
  const Term* rest = &wanted;
  const Term* taken = nullptr;
  for (; rest->is_pair() && list.is_pair() && (*rest)[0].is_structure(); rest = &(*rest)[1]) {
    const Term* only = only_annotation_named(list, (*rest)[0][0]);
    if (only == nullptr || std::exchange(taken, only) == only) break;
    if (!bindings.match((*rest)[0], *only)) return failure;
  }
  return next_if(rest->is_nil() || bindings.unifier().unify_annotations(
                                       bindings.build_resolved(wanted), present.list()),
                 own);
}

Next match_event(Machine& machine, const Instruction& own) {
  return next_if(machine.bindings.match(own.left, machine.frame->whole()), own);
}

Next reject(Machine& /*machine*/, const Instruction& own) {
  throw ActionError(
      own.site->action != nullptr ? KnownName("wrong_arguments") : KnownName("unknown"),
      std::string(own.right.text()));
}

[[gnu::noinline]] bool compare_terms(Connective connective, const Term& first, const Term& second,
                                     const Bindings& bindings) {
  if (connective >= Connective::equal && bindings.peek(first).is_atom() &&
      bindings.peek(second).is_atom())
    return bindings.peek(first).is(bindings.peek(second)) == (connective == Connective::equal);
  const Term left = bindings.build_resolved(first);
  const Term right = bindings.build_resolved(second);
  if (connective == Connective::equal) return equal(left, right);
  if (connective == Connective::different) return !equal(left, right);
  if (is_pending(left) || is_pending(right)) {
    throw TermError("cannot compare " + abridged(is_pending(left) ? left : right) +
                    ", which has an unbound variable");
  }
  const bool has_nan =
      left.is_number() && right.is_number() && std::isunordered(left.number(), right.number());
  return !has_nan && ordered(connective, engine::compare(left, right), 0);
}

Next univ(Machine& machine, const Instruction& own) {
  const Bindings& bindings = machine.bindings;
  const Term literal = bindings.build_resolved(own.left);
  return next_if(unify_with_parts(literal, bindings.build_resolved(own.right), bindings.unifier()),
                 own);
}

Next choose(Machine& machine, const Instruction& own) {
  const Bindings& bindings = machine.bindings;
  const Term& pattern = bindings.peek(own.left);
  const Term& found = found_annotations(machine, own);
  if (found.is_number()) return own.next();
  if (found.is_atom() && pattern.is_structure() && pattern.compound().size == 2)
    return next_if(pattern[0].is("source") && bindings.match(pattern[1], found), own);
  if (const AnnotationSet* set = AnnotationSet::in(found)) {
    const Term wanted = make_pair(bindings.build_quoted(pattern), Term::nil());
    if (AnnotationSet::can_hold(wanted)) return next_if(set->contains(wanted[0]), own);
  }
  const Term items = Sequence::annotations_in(found).list();
  if (const Term* only =
          pattern.is_structure() ? only_annotation_named(items, pattern[0]) : nullptr)
    return next_if(bindings.match(own.left, *only), own);
  return take_first(machine, own, items);
}

Next suffix(Machine& machine, const Instruction& own) {
  const Term& found = found_annotations(machine, own);
  if (found.is_number()) return own.target();
  // A belief with only a source has too few.
  return take_first(machine, own, Sequence::annotations_in(found).packed());
}

Next retry_items(Machine& machine, const Instruction& own) {
  const Term items = std::move(machine.query->choices.back().held);
  machine.query->choices.pop_back();
  machine.follow_query();
  return take_first(machine, own, items);
}

Next annotations(Machine& machine, const Instruction& own) {
  const Term& found = found_annotations(machine, own);
  return next_if(found.is_number() || machine.query->unifier.unify_annotations(
                                          machine.bindings.build_resolved(own.left),
                                          Sequence::annotations_in(found).list()),
                 own);
}

Next either(Machine& machine, const Instruction& own) {
  return push_choice(machine, Choice::Kind::alternative, own);
}

Next negate(Machine& machine, const Instruction& own) {
  return push_choice(machine, Choice::Kind::barrier, own);
}

Next refute(Machine& machine, const Instruction& /*own*/) {
  machine.query->cut_to_barrier();
  machine.query->choices.pop_back();
  return failure;
}

Next gather(Machine& machine, const Instruction& own) {
  machine.query->gathered.emplace_back();
  machine.query->has_called = true;
  const Sequence* whole = predicate_counted_whole(machine, own);
  if (whole == nullptr) return push_choice(machine, Choice::Kind::barrier, own);
  machine.query->gathered.back().count = whole->size();
  return own.target();
}

Next collect(Machine& machine, const Instruction& own) {
  const auto gathering = static_cast<Gathering>(own.detail);
  if (gathering == Gathering::any) machine.query->cut_to_barrier();
  Gathered& gathered = machine.query->gathered.back();
  if (gathering != Gathering::any && gathering != Gathering::count) {
    std::vector<Term>& items = gathered.items;
    if (items.size() == items.capacity() && items.size() > meter::small_size)
      meter::admit_list(2 * items.size());
    items.push_back(machine.bindings.build_resolved(own.left));
    if (!items.back().is_ground())
      gathered.free.note(items.size() - 1, own.right, machine.bindings);
  }
  ++gathered.count;
  return failure;
}

Next deliver(Machine& machine, const Instruction& own) {
  Gathered gathered = std::move(machine.query->gathered.back());
  machine.query->gathered.pop_back();
  gathered.free.restore(gathered.items, own.right, machine.bindings);
  const Term result = result_of(static_cast<Gathering>(own.detail), gathered);
  return next_if(!result.is_empty() && machine.bindings.match(own.left, result), own);
}

}  // namespace conatus::engine::vm
