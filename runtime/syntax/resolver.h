// Finds what a project has written in another language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "conatus/binding.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

// Called only while no agent runs in a round, since it may declare actions.
class Resolver {
 public:
  Resolver() = default;
  Resolver(const Resolver&) = delete;
  Resolver& operator=(const Resolver&) = delete;
  virtual ~Resolver() = default;

  // Gives whether there is such a class. If not, `diagnostics` gains an error.
  virtual bool require(binding::Role role, const std::string& name, Span span,
                       Diagnostics& diagnostics) = 0;
  // Looks for the unknown actions that a clause calls.
  virtual void resolve_calls(const Node& clause, Diagnostics& diagnostics) = 0;
  // Whether the project names a class for it.
  [[nodiscard]] virtual bool has_directive(const std::string& name) const = 0;
  // Gives the source that stands for a directive and its content, unless there is an error.
  [[nodiscard]] virtual std::optional<std::string> expand(const Node& directive,
                                                          std::string_view written,
                                                          std::string_view content,
                                                          Diagnostics& diagnostics) = 0;
};

}  // namespace conatus::engine::syntax
