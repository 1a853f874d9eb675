// Terms as bytes, to any depth.
#pragma once

#include <absl/functional/function_ref.h>

#include "runtime/system/system.h"
#include "tools/cluster/bytes.h"

namespace conatus::engine::cluster {

// The copy has variables of its own, shared as in the original. Of a host's object, only what
// prints and compares is copied.
void write_term(Writer& out, const Term& term, System& system);
[[nodiscard]] Term read_term(Reader& in, System& system);

// The first of the host's objects in the term for which `wanted` holds, or no value.
[[nodiscard]] Term find_host_object(const Term& term, absl::FunctionRef<bool(const Term&)> wanted);

}  // namespace conatus::engine::cluster
