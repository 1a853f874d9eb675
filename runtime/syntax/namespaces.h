// Gives each literal of a clause the namespace that its place in the source implies.
#pragma once

#include <map>
#include <string>

#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

struct NamespaceScope {
  std::string current;                       // Empty for the default namespace.
  std::map<std::string, std::string> local;  // A file's private names, and what they stand for.

  // What `written` means here; empty for the default namespace.
  [[nodiscard]] std::string resolve(const std::string& written) const;
};

// Formulas take the current namespace; their arguments do not.
void apply_namespaces(Node& clause, const NamespaceScope& scope);

}  // namespace conatus::engine::syntax
