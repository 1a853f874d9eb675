// A collection has its own copy of each unbound variable that is put in it. A plan that still has
// the original reads that back.
#pragma once

#include "runtime/native/call.h"
#include "runtime/term/rewrite.h"

namespace conatus::engine::core {

// `renaming` has made the collection's copy of `term`.
void note_originals(const Call& call, const Term& term, Renaming& renaming);
// With new variables for the rest.
[[nodiscard]] Term with_originals(const Call& call, const Term& item);

}  // namespace conatus::engine::core
