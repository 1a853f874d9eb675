#include "stdlib/artifacts/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "stdlib/artifacts/tasks.h"

namespace conatus::stdlib::artifacts {
namespace {

OperationFailure unavailable(const Value& artifact) {
  return {"there is no artifact " + name_in(artifact),
          literal("artifact_not_available", name_in(artifact))};
}

}  // namespace

Request::Request(Registry& registry, const std::string& agent, std::uint64_t intention,
                 const Value& call, const Completion& done)
    : registry_(&registry),
      agent_(&agent),
      member_(&registry.member(agent)),
      intention_(intention),
      call_(&call),
      done_(&done) {
  for (const Value& each : call.annotations()) {
    if (each.kind() != Value::Kind::literal || each.size() == 0 || each.is("source", 1)) continue;
    const std::string& name = each.text();
    // CArtAgO passes over one that is unbound, and programs rely on that.
    const Value* value = each[0].kind() != Value::Kind::variable ? &each.items().front() : nullptr;
    if (name == "artifact_id" || name == "aid") {
      (value != nullptr && !id_in(*value) ? artifact_name_ : artifact_id_) = value;
    } else if (name == "artifact_name" || name == "art") {
      artifact_name_ = value;
    } else if (name == "wid" || name == "wsp_id" || name == "wsp") {
      workspace_ = value;
    } else {
      unknown_ = &each;
    }
  }
}

void Request::refuse_unknown_annotation() const {
  if (unknown_ == nullptr) return;
  throw OperationFailure(
      fmt::format("an operation takes artifact_id, artifact_name, wid and wsp, but not {}",
                  unknown_->to_string()),
      literal("action_failed", *call_, Atom{"unknown_annotation"}));
}

const Workspace& Request::joined(const Workspace& workspace) const {
  if (std::ranges::count(member_->workspaces, workspace.id) == 0) throw not_joined(workspace.path);
  return workspace;  // NOLINT(bugprone-return-const-ref-from-parameter): the registry owns it.
}

OperationFailure Request::not_joined(const std::string& workspace) const {
  return {
      fmt::format("{} has not joined the workspace {}", *agent_, workspace),
      literal("env_failure", literal("action_failed", Atom{call_->text()}, Atom{"generic_error"}))};
}

const Workspace& Request::workspace() const {
  if (workspace_ == nullptr) {
    const auto own = member_->workspace_of_intention.find(intention_);
    if (own != member_->workspace_of_intention.end()) return registry_->workspace(own->second);
    return registry_->workspace(member_->workspaces.empty() ? Registry::root
                                                            : member_->workspaces.back());
  }
  if (const Workspace* named = registry_->find_workspace(*workspace_)) return joined(*named);
  const std::string name = name_in(*workspace_);
  for (const Id id : std::views::reverse(member_->workspaces)) {
    const Workspace& each = registry_->workspace(id);
    if (each.path == name || last_part(each.path) == name) return each;
  }
  throw not_joined(name);
}

Instance& Request::artifact(const Value& id) const {
  const std::shared_ptr<Instance> found = registry_->find(id);
  if (!found && !id_in(id)) {
    throw OperationFailure(
        fmt::format("{} needs an artifact's id, but got {}; lookupArtifact gives "
                    "the id for a name",
                    call_->text(), id.to_string()),
        {});
  }
  if (!found) throw unavailable(id);
  static_cast<void>(joined(registry_->workspace(found->workspace)));
  return *found;
}

bool Request::is_fit(Id artifact) const {
  return find_operation(*registry_->at(artifact).declared, *call_, false) != nullptr;
}

std::optional<Id> Request::recipient(bool with_standard) const {
  if (artifact_id_ != nullptr) return artifact(*artifact_id_).id;
  const Workspace& current = workspace();
  if (artifact_name_ != nullptr) {
    const std::string name = name_in(*artifact_name_);
    if (const auto found = registry_->find(current, name)) return found->id;
    for (const Id id : member_->workspaces) {
      const auto found = registry_->find(registry_->workspace(id), name);
      if (found && workspace_ == nullptr) return found->id;
    }
    throw unavailable(*artifact_name_);
  }
  if (workspace_ != nullptr) return recipient_in(current, true);
  if (const std::string& space = call_->space(); space != "default") {
    for (const auto& [id, spaces] : member_->focused) {
      if (spaces.contains(space) && is_fit(id)) return id;
    }
  }
  if (const std::optional<Id> found = recipient_in(current, with_standard)) return found;
  if (std::ranges::count(member_->workspaces, Registry::root) > 0) {
    if (const auto found = recipient_in(registry_->workspace(Registry::root), false)) return found;
  }
  for (const Id id : member_->workspaces) {
    if (const std::optional<Id> found = recipient_in(registry_->workspace(id), false)) return found;
  }
  return std::nullopt;
}

// One that the agent has made comes first, then one that it observes, and then the oldest.
std::optional<Id> Request::recipient_in(const Workspace& workspace, bool with_standard) const {
  std::optional<Id> oldest;
  std::size_t candidates = 0;
  for (const auto& [type, ids] : workspace.by_type) {
    auto first = ids.begin();
    if (!with_standard && registry_->at(*first).is_standard) ++first;
    if (first == ids.end() || !is_fit(*first)) continue;
    oldest = std::min(*first, oldest.value_or(*first));
    candidates += ids.size();
  }
  if (candidates <= 1) return oldest;
  const auto is_candidate = [&](Id id) {
    return registry_->at(id).workspace == workspace.id && is_fit(id);
  };
  for (const Id id : member_->made) {
    if (is_candidate(id)) return id;
  }
  for (const Id id : std::views::keys(member_->focused)) {
    if (is_candidate(id)) return id;
  }
  return oldest;
}

}  // namespace conatus::stdlib::artifacts
