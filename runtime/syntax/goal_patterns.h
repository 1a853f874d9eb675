// The goal patterns of Hübner, Bordini and Wooldridge, "Programming declarative goals using plan
// patterns" (2006), as rewrites of the plans between {begin ...} and {end}.
#pragma once

#include <vector>

#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/namespaces.h"
#include "runtime/syntax/tree.h"

namespace conatus::engine::syntax {

struct PatternContent {
  std::vector<Node> plans;
  std::vector<Node> beliefs;  // Those that the pattern adds.
};

// Reports a pattern that is unknown or has the wrong arguments, and then leaves `content` alone.
void apply_pattern(const Node& pattern, const NamespaceScope& scope, PatternContent& content,
                   Diagnostics& diagnostics);

// Makes a tree that was parsed from other text seem to have been written at `span`.
void set_spans(Node& node, Span span);

}  // namespace conatus::engine::syntax
