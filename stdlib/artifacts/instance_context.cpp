#include "stdlib/artifacts/instance_context.h"

#include <fmt/format.h>

#include <cmath>

namespace conatus::stdlib::artifacts {
namespace {

void check_call(const Value& call, const char* role) {
  if (call.kind() != Value::Kind::literal)
    throw Error(fmt::format("{} must be a literal, but got {}", role, call.to_string()));
}

}  // namespace

void InstanceContext::commit() {
  registry().publish(*instance_);
  if (!tasks().is_running(instance_->id)) tasks().note_change(instance_->id);
}

void InstanceContext::signal(const Value& event, const std::string& agent) {
  check_call(event, "a signal");
  registry().publish(*instance_, &event, agent);
}

void InstanceContext::start(Value step) {
  check_call(step, "a step");
  tasks().start({instance_->id, caller(), step, step, true});
}

void InstanceContext::continue_with(Sequel sequel) {
  check_call(sequel.step, "a step");
  if (sequel.step_on_failure) check_call(*sequel.step_on_failure, "a step");
  if (std::isnan(sequel.milliseconds.value_or(0))) throw Error("cannot wait for NaN milliseconds");
  tasks().continue_with(instance_->id, std::move(sequel));
}

void InstanceContext::call(const Value& artifact, Value operation, Value step,
                           std::optional<Value> step_on_failure) {
  const std::optional<Id> other = id_in(artifact);
  if (!other) throw Error("expected an artifact's id, but got " + artifact.to_string());
  check_call(operation, "an operation");
  continue_with({.step = std::move(step),
                 .call = Task{*other, caller(), operation, operation},
                 .step_on_failure = std::move(step_on_failure)});
}

std::vector<Value> InstanceContext::linked(const std::string& port) const {
  std::vector<Value> others;
  if (const auto found = instance_->ports.find(port); found != instance_->ports.end()) {
    for (const Id each : found->second) others.push_back(term_of(each));
  }
  return others;
}

Value InstanceContext::make(const std::string& name, const Value& type) {
  check_call(type, "a type");
  return term_of(factory_->make(instance_->workspace, name, type, caller()));
}

std::optional<Value> InstanceContext::look_up(const std::string& name) const {
  const auto found = registry().find(registry().workspace(instance_->workspace), name);
  return found ? std::optional(term_of(found->id)) : std::nullopt;
}

void InstanceContext::dispose(const Value& artifact) {
  const std::shared_ptr<Instance> found = registry().find(artifact);
  if (!found) throw Error("there is no artifact " + artifact.to_string());
  factory_->dispose(found->id);
}

std::optional<ArtifactContext::Description> InstanceContext::describe(const Value& id) const {
  if (const Workspace* workspace = registry().find_workspace(id))
    return Description{.name = workspace->path, .workspace = id};
  const std::shared_ptr<Instance> found = registry().find(id);
  if (!found) return std::nullopt;
  return Description{found->name, found->type, found->creator, term_of(found->workspace)};
}

}  // namespace conatus::stdlib::artifacts
