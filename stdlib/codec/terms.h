// Terms as the items of a record, to any depth. They mean the same in another process.
#pragma once

#include <absl/functional/function_ref.h>

#include "runtime/native/library.h"
#include "stdlib/codec/message_pack.h"

namespace conatus::engine::codec {

// The copy has variables of its own, shared as in the original. Of a host's object, only what
// prints and compares is copied.
void write_term(Writer& out, const Term& term);
[[nodiscard]] Term read_term(Reader& in, const Library& library);

// The first of the host's objects in the term for which `wanted` holds, or no value.
[[nodiscard]] Term find_host_object(const Term& term, absl::FunctionRef<bool(const Term&)> wanted);

}  // namespace conatus::engine::codec
