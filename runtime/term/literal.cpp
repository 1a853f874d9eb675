#include "runtime/term/literal.h"

#include <algorithm>

#include "runtime/term/list.h"
#include "runtime/term/order.h"

namespace conatus::engine {
namespace {

Term wrap(const Term& core, Term space, bool negated, Term annotations) {
  if (!negated && annotations.is_nil() && space.is("default")) return core;
  return make_compound(Form::decorated, negated ? 1 : 0, core, std::move(space),
                       std::move(annotations));
}

bool is_sorted_set(const Term& list) {
  const Term* before = nullptr;
  for (const Term& item : Items(list)) {
    if (before != nullptr && compare(*before, item) >= 0) return false;
    before = &item;
  }
  return true;
}

// Puts a new item in its place in a short sorted set. Gives no value if that is not what this is.
Term with_item(const Term& list, const Term& item, int depth) {
  const int order = list.is_pair() ? compare(list[0], item) : 1;
  if (order > 0) return make_pair(item, list);
  Term rest =
      order < 0 && depth > 0 && list[1].is_list() ? with_item(list[1], item, depth - 1) : Term();
  return rest.is_empty() ? Term() : make_pair(list[0], std::move(rest));
}

Term merge(const Term& first, const Term& second) {
  if (first.is_nil() && is_sorted_set(second)) return second;
  std::vector<Term> items = Items(first).to_vector();
  for (const Term& item : Items(second)) items.push_back(item);
  const Term& tail = Items(second).tail();
  return annotation_set(std::move(items), tail.is_nil() ? Items(first).tail() : tail);
}

// `list` is a sorted set that lacks the item.
Term with_new_item(const Term& list, const Term& item) {
  Term joined = list.is_list() ? with_item(list, item, shallow_depth) : Term();
  if (joined.is_empty()) return merge(list, make_pair(item, Term::nil()));
  return joined;
}

Term nest_source(const Term& literal, const Term& source) {
  return is_literal(literal) ? Annotations::told_by(source, annotations_of(literal)).on(literal)
                             : literal;
}

}  // namespace

bool is_internal_action(const Term& term) {
  if (!is_literal(term)) return false;
  const std::string_view name = functor_of(term).text();
  return !name.starts_with('\'') && name.find('.') != std::string_view::npos;
}

Term decorate(const Term& core, const Term& space, bool negated, const Term& annotations) {
  const Term& inner = core.value();
  if (!is_literal(inner) && !is_unknown(inner)) return inner;
  const Term& name = space.value();
  const bool keeps_space =
      name.is("default") || is_internal_action(inner) || inner.is("true") || inner.is("false");
  Term merged_space = keeps_space ? namespace_of(inner) : name;
  if (merged_space.is_string()) merged_space = Term::atom(merged_space.text());
  if (!merged_space.is_atom() && !merged_space.is_variable() && !merged_space.is_slot()) {
    throw TermError("a namespace must be an atom");
  }
  return wrap(core_of(inner), std::move(merged_space), negated != is_negated(inner),
              merge(annotations_of(inner), annotations.value()));
}

bool is_in_normal_form(const Term& decorated) {
  const Term& core = decorated[core_part];
  const Term& space = decorated[namespace_part];
  const Term& annotations = decorated[annotations_part];
  if ((!core.is_structure() && !core.is_atom()) || !space.is_atom() || !annotations.is_list())
    return false;
  if (space.is("default")) return annotations.is_pair() && is_sorted_set(annotations);
  return !is_internal_action(core) && !core.is("true") && !core.is("false") &&
         is_sorted_set(annotations);
}

Term with_annotations(const Term& literal, Term annotations) {
  if (annotations.is_nil() && (!is_decorated(literal) || literal[annotations_part].is_nil()))
    return literal;
  return wrap(core_of(literal), namespace_of(literal), is_negated(literal), std::move(annotations));
}

Term in_namespace(Term literal, const Term& space) {
  if (space.is("default")) return literal;
  return wrap(core_of(literal), space, is_negated(literal), Term::nil());
}

Term add_annotations(const Term& literal, const Term& annotations) {
  return decorate(literal, known("default"), false, annotations);
}

Term annotation_set(std::vector<Term> annotations, Term tail) {
  sort_unique(annotations);
  return make_list(annotations, std::move(tail));
}

const Term* find_annotation(const Term& annotations, KnownName name) {
  for (const Term& each : Items(annotations)) {
    if (is_literal(each) && functor_of(each).is(name) && arguments_of(each).size() == 1)
      return &each;
  }
  return nullptr;
}

const Term* only_annotation_named(const Term& annotations, const Term& name) {
  const Term* found = nullptr;
  for (const Term* rest = &annotations; !rest->is_nil(); rest = &(*rest)[1]) {
    if (!rest->is_pair() || !(*rest)[0].is_plain()) return nullptr;
    const Term& each = (*rest)[0];
    if (!each.is_structure() || !each[0].is(name)) continue;
    if (std::exchange(found, &each) != nullptr) return nullptr;
  }
  return found;
}

bool is_source(const Term& annotation) {
  const Term& core = core_of(annotation);
  return core.is_structure() && core[0].is("source");
}

Term without_sources(const Term& annotations) {
  std::vector<Term> kept = Items(annotations).to_vector();
  std::erase_if(kept, is_source);
  return make_list(kept);
}

Term with_nested_source(const Term& term, const Term& source) {
  if (!term.is_list()) return nest_source(term, source);
  std::vector<Term> items = Items(term).to_vector();
  for (Term& item : items) item = nest_source(item, source);
  return make_list(items);
}

Annotations Annotations::of(const Term& list) {
  const bool one_source = list.is_pair() && list[1].is_nil() && list[0].is_structure() &&
                          list[0].compound().size == 2 && list[0][0].is("source") &&
                          list[0][1].is_atom();
  return Annotations(one_source ? list[0][1] : list);
}

Annotations Annotations::with_source(const Term& list) {
  if (list.is_nil()) return self();
  if (std::ranges::any_of(Items(list), is_source)) return of(list);
  return of(with_new_item(list, make_structure(known("source"), known("self"))));
}

Annotations Annotations::told_by(const Term& agent, const Term& list) {
  const Term source = make_structure(known("source"), agent);
  if (list.is_ground() && std::ranges::none_of(Items(list), is_source))
    return of(with_new_item(list, source));
  std::vector<Term> kept;
  std::vector<Term> earlier;
  for (const Term& each : Items(list)) (is_source(each) ? earlier : kept).push_back(each);
  kept.push_back(with_annotations(source, make_list(earlier)));
  return of(annotation_set(std::move(kept)));
}

Term Annotations::list() const {
  if (!packed_.is_atom()) return packed_;
  return make_pair(make_structure(known("source"), packed_), Term::nil());
}

}  // namespace conatus::engine
