#include "stdlib/artifacts/workspace_operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace conatus::stdlib::artifacts {
namespace {

// Unless the call is too short to have that argument, which is its last.
void answer(const Request& request, std::size_t position, Value result) {
  if (request.call().size() <= position) return request.done().succeed();
  finish_action(request.done(), request.call(), {std::move(result)});
}

std::string name_at(const Request& request, std::size_t position) {
  const Value& name = request.call()[position];
  std::string text = name_in(name);
  if (name.kind() == Value::Kind::variable || text.empty())
    throw Error(
        fmt::format("{} needs a name, but got {}", request.call().text(), name.to_string()));
  return text;
}

// The workspace and the name in it, for a first argument that may be a path.
std::pair<const Workspace*, std::string> place_in(const Registry& registry,
                                                  const Request& request) {
  std::string name = name_at(request, 0);
  if (name.find('/') == std::string::npos && name != "." && name != "..")
    return {&request.workspace(), std::move(name)};
  const std::string path = resolve_path(request.workspace().path, name);
  const std::string above = path.substr(0, path.rfind('/'));
  if (above.empty()) throw OperationFailure(fmt::format("{} does not lie in /main", name), {});
  const Workspace* workspace = registry.workspace_at(above);
  if (workspace == nullptr) throw OperationFailure("there is no workspace " + above, {});
  return {workspace, last_part(path)};
}

void create_workspace(Factory& factory, const Request& request) {
  const auto [parent, name] = place_in(factory.registry(), request);
  const Registry& registry = factory.registry();
  const Workspace& above = registry.is_older() ? registry.workspace(Registry::root) : *parent;
  factory.make_workspace(above.path + "/" + name);
  request.done().succeed();
}

void join_workspace(Factory& factory, const Request& request) {
  Registry& registry = factory.registry();
  const std::string name = name_at(request, 0);
  const std::string& current = request.workspace().path;
  const Workspace* found = registry.workspace_at(resolve_path(current, name));
  // Older programs know only one level of workspaces, beside a first one that is called default.
  if (found == nullptr && name.find('/') == std::string::npos) {
    found = registry.workspace_at(resolve_path(current, "../" + name));
    if (found == nullptr) found = registry.workspace_at("/main/" + name);
    if (found == nullptr && name == "default") found = &registry.workspace(Registry::root);
  }
  if (found == nullptr)
    throw OperationFailure("there is no workspace " + resolve_path(current, name), {});
  registry.join(request.agent(), found->id, request.intention());
  answer(request, 1, term_of(found->id));
}

const Workspace& joined_workspace(Registry& registry, const Request& request) {
  if (request.call().size() == 0) return request.workspace();
  const Workspace* found = registry.find_workspace(request.call()[0]);
  if (found == nullptr ||
      std::ranges::count(registry.member(request.agent()).workspaces, found->id) == 0) {
    throw OperationFailure(fmt::format("{} is not the id of a workspace that {} has joined",
                                       request.call()[0].to_string(), request.agent()),
                           {});
  }
  return *found;
}

void quit_workspace(Factory& factory, const Request& request) {
  factory.registry().quit(request.agent(), joined_workspace(factory.registry(), request).id);
  request.done().succeed();
}

void set_current_workspace(Factory& factory, const Request& request) {
  factory.registry().join(request.agent(), joined_workspace(factory.registry(), request).id,
                          request.intention());
  request.done().succeed();
}

void make_artifact(Factory& factory, const Request& request) {
  const Value& call = request.call();
  if (call.size() > 2 && call[2].kind() != Value::Kind::list)
    throw Error("makeArtifact needs a list of arguments, but got " + call[2].to_string());
  const auto [workspace, name] = place_in(factory.registry(), request);
  const Value type = Value::structure(name_at(request, 1),
                                      call.size() > 2 ? call[2].items() : std::vector<Value>());
  answer(request, 3, term_of(factory.make(workspace->id, name, type, request.agent())));
}

void look_up_artifact(Factory& factory, const Request& request) {
  const auto [workspace, name] = place_in(factory.registry(), request);
  const std::shared_ptr<Instance> found = factory.registry().find(*workspace, name);
  if (!found)
    throw OperationFailure(fmt::format("there is no artifact {} in {}", name, workspace->path), {});
  answer(request, 1, term_of(found->id));
}

void look_up_by_type(Factory& /*factory*/, const Request& request) {
  const Workspace& workspace = request.workspace();
  const std::string type = name_at(request, 0);
  const auto found = workspace.by_type.find(type);
  if (found == workspace.by_type.end())
    throw OperationFailure(fmt::format("there is no {} in {}", type, workspace.path), {});
  answer(request, 1, term_of(*found->second.begin()));
}

void list_artifacts(Factory& /*factory*/, const Request& request) {
  std::vector<Value> names;
  for (const auto& [name, id] : request.workspace().artifacts) names.emplace_back(name);
  answer(request, 0, Value::list(std::move(names)));
}

void dispose_artifact(Factory& factory, const Request& request) {
  factory.dispose(request.artifact(request.call()[0]).id);
  request.done().succeed();
}

void link_artifacts(Factory& /*factory*/, const Request& request) {
  const Id target = request.artifact(request.call()[2]).id;
  request.artifact(request.call()[0]).ports[name_at(request, 1)].push_back(target);
  request.done().succeed();
}

void start_focus(Factory& factory, const Request& request) {
  const Value& call = request.call();
  factory.registry().focus(request.agent(), request.artifact(call[0]), call.space());
  request.done().succeed();
}

void focus_when_available(Factory& factory, const Request& request) {
  const auto [workspace, name] = place_in(factory.registry(), request);
  factory.wish({request.agent(), workspace->path, name, request.call().space(), request.done()});
}

void end_focus(Factory& factory, const Request& request) {
  const Value& call = request.call();
  factory.registry().stop_focus(request.agent(), request.artifact(call[0]), call.space());
  request.done().succeed();
}

constexpr std::array all_workspace_operations = std::to_array<WorkspaceOperation>({
    {"createWorkspace", 1, 1, "createWorkspace(+Name)", "Makes a workspace inside the current one.",
     create_workspace},
    {"joinWorkspace", 1, 2, "joinWorkspace(+Path[, -Id])",
     "Joins a workspace, which becomes the current one.", join_workspace},
    {"quitWorkspace", 0, 1, "quitWorkspace[(+Id)]",
     "Leaves a workspace, and stops observing its artifacts.", quit_workspace},
    {"cartago.set_current_wsp", 1, 1, "cartago.set_current_wsp(+Id)",
     "Chooses the current workspace, among those that the agent has joined.",
     set_current_workspace},
    {"makeArtifact", 2, 4, "makeArtifact(+Name, +Class[, +Arguments, -Id])",
     "Makes an artifact of that Class. Arguments is a list for the class's `init`.", make_artifact},
    {"lookupArtifact", 2, 2, "lookupArtifact(+Name, -Id)",
     "Gives the Id of the artifact that has this Name.", look_up_artifact},
    {"lookupArtifactByType", 2, 2, "lookupArtifactByType(+Class, -Id)",
     "Gives the Id of the oldest artifact of that Class.", look_up_by_type},
    {"getCurrentArtifacts", 1, 1, "getCurrentArtifacts(-Names)",
     "Lists the names of the artifacts in the current workspace.", list_artifacts},
    {"disposeArtifact", 1, 1, "disposeArtifact(+Id)", "Removes an artifact.", dispose_artifact},
    {"linkArtifacts", 3, 3, "linkArtifacts(+From, +Port, +To)",
     "Lets the artifact From call the operations of the artifact To, through a named Port.",
     link_artifacts},
    {"focus", 1, 1, "focus(+Id)",
     "Starts to observe an artifact. Its properties become beliefs, in the namespace of this call.",
     start_focus},
    {"focusWhenAvailable", 1, 1, "focusWhenAvailable(+Name)",
     "Waits until an artifact has this Name, and then starts to observe it.", focus_when_available},
    {"stopFocus", 1, 1, "stopFocus(+Id)", "Stops observing an artifact.", end_focus},
});

}  // namespace

std::span<const WorkspaceOperation> workspace_operations() { return all_workspace_operations; }

}  // namespace conatus::stdlib::artifacts
