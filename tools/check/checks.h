// Each of these looks for one family of mistakes, and is in a file of its own.
#pragma once

#include "tools/check/call_graph.h"
#include "tools/check/findings.h"
#include "tools/check/model.h"

namespace conatus::engine::check {

// Adds to the model's diagnostics what the compiler would refuse.
// Adds the code of the user's own clauses to `listing`, unless that is null.
void check_compilation(Model& model, std::string* listing);
// Also adds to the model's diagnostics those actions that need Java.
void check_actions(Model& model, Findings& findings);
void check_names(const Model& model, const CallGraph& calls, Findings& findings);
// For check_names(). Gives whether the project's world settles what there is to say of `use`.
bool check_against_world(const Model& model, const CallGraph& calls, const Use& use,
                         Findings& findings);
void check_messages(const Model& model, Findings& findings);
void check_variables(const Model& model, Findings& findings);
void check_hidden_plans(const Model& model, Findings& findings);
void check_recursion(const Model& model, Findings& findings);
void check_phases(const Model& model, Findings& findings);
void check_replacements(const Model& model, Findings& findings);
// Reads the comments that silence findings.
void read_comments(const Model& model, Findings& findings);

}  // namespace conatus::engine::check
