// Makes and disposes of workspaces and artifacts, and focuses the agents that wait for them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stdlib/artifacts/tasks.h"

namespace conatus::stdlib::artifacts {

// An agent is to join a workspace, and focus on an artifact, as soon as they are there.
struct Wish {
  std::string agent;
  std::string workspace;  // Its path.
  std::string artifact;   // Empty if it only joins.
  std::string space;
  std::optional<Completion> done;  // With this, it is in the workspace already.

  void archive(Archive& state) { state(agent, workspace, artifact, space, done); }
};

class Factory {
 public:
  Factory(Registry& registry, Tasks& tasks) : registry_(&registry), tasks_(&tasks) {}

  [[nodiscard]] Registry& registry() const { return *registry_; }
  [[nodiscard]] Tasks& tasks() const { return *tasks_; }

  // These two throw OperationFailure. `type` is the class's name, with the arguments.
  const Workspace& make_workspace(const std::string& path);
  Id make(Id workspace, const std::string& name, const Value& type, const std::string& creator,
          bool is_standard = false);
  void dispose(Id artifact);

  void wish(Wish wish);
  void forget(const std::string& agent);

  // After the registry.
  void archive(Archive& state);

 private:
  void create_object(Instance& instance);
  // Gives whether the wish is over.
  bool grant(const Wish& wish);
  void grant_wishes();

  Registry* registry_;
  Tasks* tasks_;
  std::vector<Wish> wishes_;
};

}  // namespace conatus::stdlib::artifacts
