// The actions that several kinds of collection have. A Kind has a `name` and a make().
#pragma once

#include <string>

#include "runtime/term/rewrite.h"
#include "stdlib/core/collections.h"

namespace conatus::engine::core {

template <typename Kind>
Kind& subject(const Call& call) {
  Collection* found = collection_of(call[0].value());
  if (found == nullptr || found->type() != Kind::name)
    call.reject(0, "a " + std::string(Kind::name));
  return static_cast<Kind&>(*found);
}

template <typename Kind>
bool create(Call& call) {
  return call.unify(0, Term::object(Kind::make().release()));
}

// Adding to an unbound variable makes the collection first.
template <typename Kind>
Kind& subject_or_new(Call& call) {
  if (call[0].is_variable()) create<Kind>(call);
  return subject<Kind>(call);
}

template <typename Kind>
bool copy(Call& call) {
  return call.unify(1, subject<Kind>(call).copy());
}

template <typename Kind>
bool clear(Call& call) {
  subject<Kind>(call).clear();
  return true;
}

template <typename Kind>
bool add(Call& call) {
  Kind& collection = subject_or_new<Kind>(call);
  collection.add(call[1], &call);
  return true;
}

template <typename Kind>
bool add_all(Call& call) {
  Kind& collection = subject_or_new<Kind>(call);
  for (const Term& item : items_of(call, 1)) collection.add(item, &call);
  return true;
}

template <typename Kind>
bool to_list(Call& call) {
  const Kind& collection = subject<Kind>(call);
  return call.unify(1, with_originals(call, collection.content()));
}

}  // namespace conatus::engine::core
