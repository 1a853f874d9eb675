// Says what went wrong, to failure plans and to people. Nothing here changes what the agent does.
#pragma once

#include <absl/functional/function_ref.h>

#include "runtime/agent/agent.h"
#include "runtime/syntax/diagnostic.h"

namespace conatus::engine {

// Adds error, error_msg, code, code_line and code_src, where `wanted` and not already there.
[[nodiscard]] Annotations annotate_failure(const Failure& failure, const Annotations& annotations,
                                           absl::FunctionRef<bool(KnownName)> wanted);

[[nodiscard]] syntax::Span place_of(const Failure& failure);

// These two add a problem to the agent's output. `unwanted` is the failure event, if it had plans
// and none applied.
void report_failure(Agent& agent, const Intention& intention, const Failure& failure,
                    const Event* unwanted);
void report_condition_error(Agent& agent, const TermError& error, const Site& where);

// Such as "waiting for +door(open)". Empty if the intention can run.
[[nodiscard]] std::string explain_wait(const Intention& intention);
[[nodiscard]] std::string explain_dropped(const Agent& agent, const Intention& intention);
// The line that an intention is at, with its goals in a note.
void locate(syntax::Diagnostic& diagnostic, const Agent& agent, const Intention& intention);
// Why an intention cannot go on, at the end of a run.
[[nodiscard]] syntax::Diagnostic explain_blocked(const Agent& agent, const Intention& intention);

}  // namespace conatus::engine
