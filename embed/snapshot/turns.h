// What an agent carries from one turn to the next.
#pragma once

#include "embed/snapshot/intentions.h"

namespace conatus::engine::snapshot {

void archive_turns(IntentionGraph& graph, Agent& agent);
void archive_pause(IntentionGraph& graph, Pause& pause);
void archive_readings(Stream& state, Readings& readings);

}  // namespace conatus::engine::snapshot
