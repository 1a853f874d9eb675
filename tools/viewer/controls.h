// The parameters that can change during a run: those for which some plan awaits
// +parameter_changed(Name, Value).
#pragma once

#include <set>
#include <string>

#include "embed/tracer.h"
#include "tools/inspect/agent_access.h"

namespace conatus::engine::viewer {

class Controls {
 public:
  void notice(Agent& agent, Session& session);
  [[nodiscard]] tracing::Record describe(Session& session) const;
  // Throws Error if the parameter cannot change, or the value does not fit.
  [[nodiscard]] Value read(const std::string& name, const std::string& text,
                           Session& session) const;
  static void set(const std::string& name, const Value& value, Session& session,
                  inspect::AgentAccess& agent_access);

 private:
  std::set<const Program*> programs_;
  std::set<std::string> names_;
};

}  // namespace conatus::engine::viewer
