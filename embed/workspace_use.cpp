#include "embed/workspace_use.h"

#include <algorithm>

#include "runtime/syntax/jacamo_file.h"

namespace conatus::engine {

bool needs_workspaces(const syntax::Node& formula) {
  const std::string& name = formula.text;
  return !formula.children.empty() &&
         (name == "makeArtifact" || name == "lookupArtifact" || name == "focusWhenAvailable" ||
          name == "createWorkspace" || name == "joinWorkspace");
}

bool is_of_older_cartago(const syntax::Node& literal) {
  if (literal.children.size() == 3 && literal.text == "current_wsp") return true;
  return !literal.annotations.empty() &&
         std::ranges::any_of(literal.annotations[0].children, [](const syntax::Node& each) {
           return each.children.size() == 2 && each.text == "artifact_name";
         });
}

const syntax::Node* class_made_by(const syntax::Node& formula) {
  return formula.text == "makeArtifact" && formula.children.size() > 1 ? &formula.children[1]
                                                                       : nullptr;
}

bool is_class_of_moise(const std::string& name) {
  return name.starts_with("ora4mas.") || name.starts_with("moise.") || name.starts_with("npl.") ||
         name.starts_with("sai.");
}

void refuse_unsupported_operation(const syntax::Node& formula, syntax::Diagnostics& diagnostics) {
  // Older projects have their own copy, with plans for every case.
  if (formula.span.file != nullptr && formula.span.file->name().ends_with("common-cartago.asl"))
    return;
  const std::string& name = formula.text;
  if (name == "joinRemoteWorkspace" || name == "linkRemoteWorkspace" || name == "mountWorkspace" ||
      (name == "createWorkspace" && formula.children.size() == 2))
    diagnostics.push_back(syntax::needs_remote_workspace(formula.span, name));
  if (const syntax::Node* type = class_made_by(formula);
      type != nullptr && is_class_of_moise(type->text))
    diagnostics.push_back(syntax::needs_organisation(type->span, "the artifact " + type->text));
}

}  // namespace conatus::engine
