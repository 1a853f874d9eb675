// Works out what each agent of a .jcm project joins and focuses on.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "runtime/syntax/project.h"

namespace conatus::engine::syntax {

// As written, in an agent or in a workspace. The focus may lack its workspace.
struct FocusRequest {
  std::optional<std::size_t> declaration;  // Its place among the agents.
  std::string agent;                       // Otherwise its name, or * for all.
  Focus focus;
  Span span;
};

void assign_focuses(Project& project, std::span<const FocusRequest> requests,
                    Diagnostics& diagnostics);

}  // namespace conatus::engine::syntax
