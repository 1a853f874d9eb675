// Shows compiled code as text.
#pragma once

#include <string>

#include "runtime/compile/code.h"

namespace conatus::engine::check {

// A heading, and a line for each instruction. A plan's sub-plans follow it.
[[nodiscard]] std::string disassemble(const Rule& rule);
[[nodiscard]] std::string disassemble(const Plan& plan);

}  // namespace conatus::engine::check
