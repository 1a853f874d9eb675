// An agent's action, with what its annotations say about where it goes.
#pragma once

#include <string>

#include "stdlib/artifacts/registry.h"

namespace conatus::stdlib::artifacts {

class Request {
 public:
  Request(Registry& registry, const std::string& agent, std::uint64_t intention, const Value& call,
          const Completion& done);

  [[nodiscard]] const std::string& agent() const { return *agent_; }
  [[nodiscard]] std::uint64_t intention() const { return intention_; }
  [[nodiscard]] const Value& call() const { return *call_; }
  [[nodiscard]] const Completion& done() const { return *done_; }
  // Whether it has an annotation that is meant for the workspaces.
  [[nodiscard]] bool is_addressed() const {
    return artifact_id_ != nullptr || artifact_name_ != nullptr || workspace_ != nullptr;
  }

  // The rest throw OperationFailure, as for a workspace that the agent has not joined.
  void refuse_unknown_annotation() const;
  // The one that is named, or else the current one.
  [[nodiscard]] const Workspace& workspace() const;
  // The artifact that an id stands for.
  [[nodiscard]] Instance& artifact(const Value& id) const;
  // The artifact that is to run the call, if any. A standard one counts only `with_standard`.
  [[nodiscard]] std::optional<Id> recipient(bool with_standard) const;

 private:
  [[nodiscard]] const Workspace& joined(const Workspace& workspace) const;
  [[nodiscard]] std::optional<Id> recipient_in(const Workspace& workspace,
                                               bool with_standard) const;
  [[nodiscard]] OperationFailure not_joined(const std::string& workspace) const;
  [[nodiscard]] bool is_fit(Id artifact) const;

  Registry* registry_;
  const std::string* agent_;
  const Member* member_;
  std::uint64_t intention_;
  const Value* call_;
  const Completion* done_;
  // From the annotations.
  const Value* artifact_id_ = nullptr;
  const Value* artifact_name_ = nullptr;
  const Value* workspace_ = nullptr;
  const Value* unknown_ = nullptr;
};

}  // namespace conatus::stdlib::artifacts
