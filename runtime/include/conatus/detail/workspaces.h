// Between a system and its workspaces. Nothing under detail/ is for users.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "conatus/artifact.h"

namespace conatus::detail {

// What the system does for the workspaces.
class WorkspaceHost {
 public:
  WorkspaceHost(const WorkspaceHost&) = delete;
  WorkspaceHost& operator=(const WorkspaceHost&) = delete;

  [[nodiscard]] virtual World& world() = 0;
  // Whether an environment takes the actions that are no operations.
  [[nodiscard]] virtual bool has_environment() const = 0;
  // Throws Error, which says why there is none.
  [[nodiscard]] virtual const ArtifactClass& find_class(const std::string& name) = 0;
  // Calls WorkspaceSystem::woken().
  virtual void wake_after(double milliseconds, std::uint64_t number) = 0;

  // Unlike a percept, such a belief stays apart from an equal one with other annotations.
  virtual void add_belief(std::span<const std::string> agents, const Value& belief) = 0;
  virtual void remove_belief(std::span<const std::string> agents, const Value& belief) = 0;
  // A short cut for both, for one agent. The literals lack the annotations, of which the first is
  // the artifact's id. Gives false, having done nothing, if the case is not the usual one.
  virtual bool replace_belief(const std::string& agent, const Value& before, const Value& after,
                              std::span<const Value> annotations) = 0;
  // Whether the agent has removed a property's belief itself. `id` is the artifact's annotation.
  [[nodiscard]] virtual bool has_forgotten(const std::string& agent, const Value& property,
                                           const Value& id) = 0;
  // The event alone.
  virtual void signal(std::span<const std::string> agents, const Value& belief) = 0;
  [[nodiscard]] virtual bool has_ended(const std::string& agent, std::uint64_t intention) = 0;

  // It adds no name and no line end.
  virtual void write(std::string_view text) = 0;
  virtual void warn(const std::string& message) = 0;

 protected:
  WorkspaceHost() = default;
  ~WorkspaceHost() = default;
};

// It stands beside the environment, and is called as that is.
class WorkspaceSystem {
 public:
  WorkspaceSystem() = default;
  WorkspaceSystem(const WorkspaceSystem&) = delete;
  WorkspaceSystem& operator=(const WorkspaceSystem&) = delete;
  virtual ~WorkspaceSystem() = default;

  // Gives false if the action is the environment's. `intention` is zero if it is not known.
  virtual bool act(const std::string& agent, std::uint64_t intention, const Value& action,
                   const Completion& done) = 0;
  virtual void woken(std::uint64_t number) = 0;
  virtual void joined(const std::string& agent) = 0;
  virtual void left(const std::string& agent) = 0;
  // Restoring replaces all that it has.
  virtual void archive(Archive& state) = 0;
};

}  // namespace conatus::detail
