// What the server tells an editor, in the protocol's own shapes.
#pragma once

#include <map>
#include <string>

#include "tools/lsp/places.h"
#include "tools/lsp/workspace.h"

namespace conatus::engine::lsp {

// By URI: for every open document, and each other file of their projects that has findings.
[[nodiscard]] std::map<std::string, Json> diagnostics(Workspace& workspace);

// Each answers the request of its name.
[[nodiscard]] Json definition(Workspace& workspace, Document& document, const Json& parameters);
[[nodiscard]] Json references(Workspace& workspace, Document& document, const Json& parameters);
[[nodiscard]] Json outline(Workspace& workspace, Document& document, const Json& parameters);
[[nodiscard]] Json hover(Workspace& workspace, Document& document, const Json& parameters);
[[nodiscard]] Json format_document(Workspace& workspace, Document& document,
                                   const Json& parameters);
// It comes with each key, so it makes do with the last analysis.
[[nodiscard]] Json completion(Workspace& workspace, Document& document, const Json& parameters);

// The occurrence at the request's position, or null.
[[nodiscard]] const check::Occurrence* occurrence_at(Workspace& workspace, Document& document,
                                                     const Json& parameters);
[[nodiscard]] Json location_of(const Workspace& workspace, const syntax::Span& span);

}  // namespace conatus::engine::lsp
