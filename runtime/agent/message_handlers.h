// KQML's default handlers, as plans with Jason's labels. An agent has them once it has anything to
// do with +!kqml_received. Until then it does what they would do, without them.
#pragma once

#include "runtime/agent/plan_library.h"
#include "runtime/native/library.h"

namespace conatus::engine {

// Adds them last, but for those whose labels are taken. It does nothing a second time. `constants`
// is for plans that agents are to share, and may be null.
void add_message_handlers(PlanLibrary& plans, const Library& library, Constants* constants);

// Whether a literal may be the goal or the label of one of them.
[[nodiscard]] bool names_message_handler(const Term& literal);

}  // namespace conatus::engine
