// What a program's calls say about its need for workspaces.
#pragma once

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine {

// Whether the formula is an operation that no environment would have, such as makeArtifact.
[[nodiscard]] bool needs_workspaces(const syntax::Node& formula);
// Whether the literal is, or has an annotation, that only CArtAgO 2 gives.
[[nodiscard]] bool is_of_older_cartago(const syntax::Node& literal);
// The class that it makes an artifact of, if it does. That may be a variable.
[[nodiscard]] const syntax::Node* class_made_by(const syntax::Node& formula);
// Reports an operation that needs an organisation or a remote workspace.
void refuse_unsupported_operation(const syntax::Node& formula, syntax::Diagnostics& diagnostics);
[[nodiscard]] bool is_class_of_moise(const std::string& name);

}  // namespace conatus::engine
