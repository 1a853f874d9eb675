// What a trace and the tools show for an agent or a term.
#pragma once

#include <string>

#include "runtime/agent/agent.h"

namespace conatus::engine {

// The stem of the file that it was made from.
[[nodiscard]] std::string role_of(const Agent& agent);
// As source, and cut short after about `bytes`. The time that it takes does not depend on the rest.
[[nodiscard]] std::string source_within(const Term& term, std::size_t bytes);

}  // namespace conatus::engine
