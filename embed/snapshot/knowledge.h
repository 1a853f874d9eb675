// An agent's beliefs and plans, as far as they are not its program's.
#pragma once

#include "embed/snapshot/codes.h"

namespace conatus::engine::snapshot {

void archive_key(Stream& state, Key& key);
void archive_beliefs(Stream& state, Codes& codes, BeliefBase& beliefs);
void archive_plans(Stream& state, Codes& codes, PlanLibrary& plans);
void archive_trigger_kinds(Stream& state, TriggerKinds& kinds);

}  // namespace conatus::engine::snapshot
