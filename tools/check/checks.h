// Each of these looks for one family of mistakes, and is in a file of its own.
#pragma once

#include "tools/check/call_graph.h"
#include "tools/check/findings.h"
#include "tools/check/model.h"

namespace conatus::engine::check {

// Adds to the society's diagnostics what the compiler would refuse.
void check_compilation(Society& society);
// Also adds to the society's diagnostics those actions that need Java.
void check_actions(Society& society, Findings& findings);
void check_names(const Society& society, const CallGraph& calls, Findings& findings);
void check_messages(const Society& society, Findings& findings);
void check_variables(const Society& society, Findings& findings);
void check_hidden_plans(const Society& society, Findings& findings);
void check_recursion(const Society& society, Findings& findings);
void check_replacements(const Society& society, Findings& findings);
// Reads the comments that silence findings.
void read_comments(const Society& society, Findings& findings);

}  // namespace conatus::engine::check
