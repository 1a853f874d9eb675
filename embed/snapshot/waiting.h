// The tables of what an agent's intentions wait for, and of its goal conditions.
#pragma once

#include "embed/snapshot/intentions.h"

namespace conatus::engine::snapshot {

// What is left to do once restored variables have their values.
using Filing = std::vector<std::function<void(const BeliefBase&)>>;

void archive_scopes(IntentionGraph& graph, Scopes& scopes, Filing& filing);
// After every frame has been saved.
void archive_waits(IntentionGraph& graph, WaitTable& waits, Filing& filing);

}  // namespace conatus::engine::snapshot
