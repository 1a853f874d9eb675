#include "stdlib/artifacts/workspaces.h"

#include <fmt/format.h>

#include "stdlib/artifacts/workspace_operations.h"

namespace conatus::stdlib::artifacts {
namespace {

constexpr const char* root_path = "/main";

std::string path_of_declared(const std::string& name) {
  return name == "main" ? root_path : resolve_path(root_path, name);
}

}  // namespace

Workspaces::Workspaces(detail::WorkspaceHost& host) : registry_(host) {
  factory_.make_workspace(root_path);
}

void Workspaces::add_workspace(const std::string& name) {
  const std::string path = path_of_declared(name);
  if (registry_.workspace_at(path) == nullptr) factory_.make_workspace(path);
}

void Workspaces::add_artifact(const std::string& workspace, const std::string& name,
                              const Value& type) {
  factory_.make(registry_.workspace_at(path_of_declared(workspace))->id, name, type, "");
}

void Workspaces::add_focus(const std::string& agent, const std::string& workspace,
                           const std::string& artifact, const std::string& space) {
  expected_[agent].push_back({agent, path_of_declared(workspace), artifact, space});
}

void Workspaces::woken(std::uint64_t number) {
  number == Failures::timer ? failures_.woken() : tasks_.woken(number);
}

void Workspaces::joined(const std::string& agent) {
  registry_.join(agent, Registry::root);
  if (auto entry = expected_.extract(agent)) {
    for (Wish& each : entry.mapped()) factory_.wish(std::move(each));
  }
}

void Workspaces::left(const std::string& agent) {
  factory_.forget(agent);
  failures_.forget(agent);
  registry_.forget(agent);
}

bool Workspaces::act(const std::string& agent, std::uint64_t intention, const Value& action,
                     const Completion& done) {
  if (action.kind() != Value::Kind::literal) return false;
  try {
    return dispatch(Request(registry_, agent, intention, action, done));
  } catch (const OperationFailure& failure) {
    failures_.report(agent, done, failure.what(), failure.reason());
    return true;
  }
}

bool Workspaces::dispatch(const Request& request) {
  const Value& call = request.call();
  const bool is_ours = !registry_.host().has_environment() || request.is_addressed();
  for (const WorkspaceOperation& each : workspace_operations()) {
    if (each.name != call.text() || call.size() < each.fewest_arguments ||
        call.size() > each.most_arguments)
      continue;
    request.refuse_unknown_annotation();
    each.run(factory_, request);
    return true;
  }
  if (const std::optional<Id> artifact = request.recipient(is_ours)) {
    request.refuse_unknown_annotation();
    tasks_.submit({*artifact, request.agent(), call, call, false, request.done()});
    return true;
  }
  if (!is_ours) return false;
  const Value detail = literal("op", Atom{call.space()}, call.to_string());
  throw OperationFailure(
      explain_unknown(call),
      literal("env_failure", literal("action_failed", Atom{call.text()}, detail)));
}

std::string Workspaces::explain_unknown(const Value& action) const {
  std::string start =
      fmt::format("no artifact within reach has the operation {}/{}", action.text(), action.size());
  for (const WorkspaceOperation& each : workspace_operations()) {
    if (each.name == action.text()) return fmt::format("{}; it is {}", start, each.signature);
  }
  for (const auto& [id, instance] : registry_.instances()) {
    for (const Operation& each : instance->declared->operations) {
      if (each.name != action.text() || each.is_internal) continue;
      return fmt::format("{}; {} in {} has {}", start, instance->name,
                         registry_.workspace(instance->workspace).path, each.signature);
    }
  }
  return start;
}

void Workspaces::archive(Archive& state) {
  state.version(1);
  state(registry_, failures_, tasks_, factory_, expected_);
}

}  // namespace conatus::stdlib::artifacts
