// The operations that belong to no artifact, such as makeArtifact and focus.
#pragma once

#include <span>
#include <string_view>

#include "stdlib/artifacts/factory.h"
#include "stdlib/artifacts/request.h"

namespace conatus::stdlib::artifacts {

struct WorkspaceOperation {
  std::string_view name;
  std::size_t fewest_arguments;
  std::size_t most_arguments;
  std::string_view signature;
  std::string_view help;
  // It ends the action, now or later, or else throws.
  void (*run)(Factory& factory, const Request& request);
};

[[nodiscard]] std::span<const WorkspaceOperation> workspace_operations();

}  // namespace conatus::stdlib::artifacts
