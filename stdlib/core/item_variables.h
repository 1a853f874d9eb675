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

// The object in which an agent keeps them, as a list, and back. No value for any other term.
[[nodiscard]] Term pack_originals(const Term& object);
[[nodiscard]] Term unpack_originals(const Term& packed);

}  // namespace conatus::engine::core
