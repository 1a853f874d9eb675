// The event +parameter_changed(Name, Value), for a parameter that changes during a run.
#pragma once

#include "runtime/interface/native_host.h"

namespace conatus::engine {

[[nodiscard]] Term change_of(const std::string& name, Term value);
[[nodiscard]] bool awaits_change(Agent& agent, const std::string& name);
// Raises it in each agent that awaits it, between rounds.
void announce_change(NativeHost& host, const std::string& name);
// At the end of a branch, says which of its changes nothing has noticed.
void report_unread_changes(NativeHost& host);

}  // namespace conatus::engine
