// Intentions and places in code, as the terms that Jason's actions give.
#pragma once

#include "runtime/agent/agent.h"

namespace conatus::engine::core {

// [im(Label,Trigger,RemainingBody,Bindings)...], from the top.
[[nodiscard]] Term stack_term(Agent& agent, const Intention& intention);
// running, waiting[reason(R)] or suspended[reason(R)].
[[nodiscard]] Term state_term(const Intention& intention);
// [code_line(N),code_src(File)], or none for code made at run time.
[[nodiscard]] Term place_annotations(const syntax::Span& span);
// Where the intention's plans have this literal, or else where it is now.
[[nodiscard]] syntax::Span place_of(const Term& literal, const Intention& intention);

}  // namespace conatus::engine::core
