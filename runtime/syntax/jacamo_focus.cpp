#include "runtime/syntax/jacamo_focus.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace conatus::engine::syntax {
namespace {

template <typename Declarations>
std::vector<std::string> names_of(const Declarations& declarations) {
  std::vector<std::string> names;
  names.reserve(declarations.size());
  for (const auto& each : declarations) names.push_back(each.name);
  return names;
}

// Gives the focus with its workspace, unless there is an error.
std::optional<Focus> locate_focus(const Project& project, const FocusRequest& request,
                                  Diagnostics& diagnostics) {
  Focus focus = request.focus;
  std::vector<std::string> artifacts;
  bool has_workspace = focus.workspace == "main";
  for (const WorkspaceDeclaration& each : project.workspaces) {
    if (!focus.workspace.empty() && each.name != focus.workspace) continue;
    has_workspace = true;
    for (const ArtifactDeclaration& artifact : each.artifacts) {
      if (artifact.name == focus.artifact) return Focus{each.name, focus.artifact, focus.space};
      artifacts.push_back(artifact.name);
    }
  }
  if (focus.workspace.empty()) {
    diagnostics.push_back(
        error(request.span, "no workspace declares the artifact " + focus.artifact,
              did_you_mean(focus.artifact, artifacts,
                           "if an agent makes it, write workspace." + focus.artifact)));
    return std::nullopt;
  }
  if (has_workspace && focus.artifact.empty()) return focus;
  diagnostics.push_back(warning(
      request.span,
      fmt::format("the {} {} is not declared, so this takes effect only if an agent makes it",
                  has_workspace ? "artifact" : "workspace",
                  has_workspace ? focus.artifact : focus.workspace),
      has_workspace ? did_you_mean(focus.artifact, artifacts)
                    : did_you_mean(focus.workspace, names_of(project.workspaces))));
  return focus;
}

// An agent starts in the workspace that it has joined last. JaCaMo joins them in the order of their
// names, and then again for each focus.
void order_focuses(std::vector<Focus>& focuses) {
  std::set<std::string> workspaces;
  for (const Focus& each : focuses) workspaces.insert(each.workspace);
  std::erase_if(focuses, [](const Focus& each) { return each.artifact.empty(); });
  for (auto next = focuses.begin(); const std::string& each : workspaces)
    next = focuses.insert(next, {each}) + 1;
}

}  // namespace

void assign_focuses(Project& project, std::span<const FocusRequest> requests,
                    Diagnostics& diagnostics) {
  for (const FocusRequest& request : requests) {
    const std::optional<Focus> focus = locate_focus(project, request, diagnostics);
    if (!focus) continue;
    if (request.declaration) {
      project.agents[*request.declaration].focuses.push_back(*focus);
      continue;
    }
    bool is_met = request.agent == "*";
    for (AgentDeclaration& agent : project.agents) {
      if (request.agent != "*" && request.agent != agent.name) continue;
      agent.focuses.push_back(*focus);
      is_met = true;
    }
    if (is_met) continue;
    diagnostics.push_back(warning(request.span, "no agent is declared as " + request.agent,
                                  did_you_mean(request.agent, names_of(project.agents))));
  }
  for (AgentDeclaration& agent : project.agents) order_focuses(agent.focuses);
}

}  // namespace conatus::engine::syntax
