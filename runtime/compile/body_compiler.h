// Compiles the body of a plan.
#pragma once

#include "runtime/compile/assembler.h"

namespace conatus::engine {

// Adds the body's steps and their instructions, up to `leave`. `out` assembles `plan`.
void compile_body(Assembler& out, Located body, Plan& plan);

// Whether it is an `if`, a loop or a fork.
[[nodiscard]] bool is_control_statement(const Term& formula);

}  // namespace conatus::engine
