#include "stdlib/artifacts/factory.h"

#include <fmt/format.h>

#include "stdlib/artifacts/instance_context.h"
#include "stdlib/artifacts/tools.h"

namespace conatus::stdlib::artifacts {

const Workspace& Factory::make_workspace(const std::string& path) {
  if (registry_->workspace_at(path) != nullptr)
    throw OperationFailure(fmt::format("the workspace {} is there already", path), {});
  const Workspace& made = registry_->add_workspace(path);
  make(made.id, "console", Atom{console_class}, "", true);
  make(made.id, "blackboard", Atom{tuple_space_class}, "", true);
  return made;
}

Id Factory::make(Id workspace, const std::string& name, const Value& type,
                 const std::string& creator, bool is_standard) {
  const auto failure = [&](const std::string& cause, const char* kind, const std::string& subject) {
    return OperationFailure(fmt::format("cannot make the artifact {}: {}", name, cause),
                            literal("makeArtifactFailure", kind, subject));
  };
  if (registry_->find(registry_->workspace(workspace), name))
    throw failure("there is one of that name already", "artifact_already_present", name);
  const auto instance = std::make_shared<Instance>(Instance{.workspace = workspace,
                                                            .name = name,
                                                            .type = type.text(),
                                                            .creator = creator,
                                                            .is_standard = is_standard});
  try {
    instance->declared = &registry_->host().find_class(instance->type);
  } catch (const Error& error) {
    throw failure(error.what(), "unknown_artifact_template", instance->type);
  }
  registry_->add(instance);
  try {
    create_object(*instance);
    tasks_->initialise(*instance, type);
  } catch (const std::exception& error) {
    if (registry_->find(instance->id)) registry_->remove(*instance);
    throw failure(error.what(), "init_failed", name);
  }
  grant_wishes();
  tasks_->note_change(instance->id);
  return instance->id;
}

void Factory::create_object(Instance& instance) {
  instance.context = std::make_shared<InstanceContext>(*this, instance);
  instance.object = instance.declared->create();
  instance.object->attach(*instance.context);
}

void Factory::dispose(Id artifact) {
  const std::shared_ptr<Instance> instance = registry_->find(artifact);
  registry_->remove(*instance);
  tasks_->note_change(artifact);
  instance->object->disposed();
}

void Factory::wish(Wish wish) {
  if (!grant(wish)) wishes_.push_back(std::move(wish));
}

bool Factory::grant(const Wish& wish) {
  if (wish.done && wish.done->is_cancelled()) return true;
  const Workspace* workspace = registry_->workspace_at(wish.workspace);
  if (workspace == nullptr) return false;
  const std::shared_ptr<Instance> instance = registry_->find(*workspace, wish.artifact);
  if (!instance && !wish.artifact.empty()) return false;
  if (!wish.done) registry_->join(wish.agent, workspace->id);
  if (instance) registry_->focus(wish.agent, *instance, wish.space);
  if (wish.done) wish.done->succeed();
  return true;
}

void Factory::grant_wishes() {
  std::erase_if(wishes_, [&](const Wish& each) { return grant(each); });
}

void Factory::forget(const std::string& agent) {
  std::erase_if(wishes_, [&](const Wish& each) { return each.agent == agent; });
}

void Factory::archive(Archive& state) {
  state(wishes_);
  for (const auto& [id, instance] : registry_->instances()) {
    try {
      if (state.is_restoring()) {
        instance->declared = &registry_->host().find_class(instance->type);
        create_object(*instance);
      }
      instance->object->archive(state);
    } catch (const Error& error) {
      throw Error(fmt::format("the artifact {} ({}) cannot be {}: {}", instance->name,
                              instance->type, state.is_restoring() ? "restored" : "saved",
                              error.what()));
    }
  }
}

}  // namespace conatus::stdlib::artifacts
