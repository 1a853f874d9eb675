#include "embed/workspace_use.h"

#include "runtime/syntax/jacamo_file.h"

namespace conatus::engine {

bool needs_workspaces(const syntax::Node& formula) {
  const std::string& name = formula.text;
  return !formula.children.empty() &&
         (name == "makeArtifact" || name == "lookupArtifact" || name == "focusWhenAvailable" ||
          name == "createWorkspace" || name == "joinWorkspace");
}

const syntax::Node* class_made_by(const syntax::Node& formula) {
  return formula.text == "makeArtifact" && formula.children.size() > 1 ? &formula.children[1]
                                                                       : nullptr;
}

bool is_class_of_moise(const std::string& name) {
  return name.starts_with("ora4mas.") || name.starts_with("moise.") || name.starts_with("sai.");
}

void refuse_unsupported_operation(const syntax::Node& formula, syntax::Diagnostics& diagnostics) {
  const std::string& name = formula.text;
  if (name == "joinRemoteWorkspace" || name == "linkRemoteWorkspace" || name == "mountWorkspace" ||
      (name == "createWorkspace" && formula.children.size() == 2))
    diagnostics.push_back(syntax::needs_remote_workspace(formula.span, name));
  if (const syntax::Node* type = class_made_by(formula);
      type != nullptr && is_class_of_moise(type->text))
    diagnostics.push_back(syntax::needs_organisation(type->span, "the artifact " + type->text));
}

}  // namespace conatus::engine
