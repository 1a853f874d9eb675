// What the page asks about agents and their messages.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "embed/tracer.h"
#include "tools/inspect/run_controller.h"
#include "tools/viewer/message_log.h"
#include "tools/viewer/roster.h"

namespace conatus::engine::viewer {

// A command names its agent by `id` or else by `agent`, which means the latest of that name.
class MindCommands {
 public:
  explicit MindCommands(inspect::RunController& controller) : controller_(&controller) {}

  void joined(Agent& agent) { roster_.add(agent); }
  void left(Agent& agent);
  void delivered(const Message& message);
  [[nodiscard]] inspect::Memento remember();
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] std::uint64_t messages_delivered() const { return delivered_; }
  // Throws Error.
  [[nodiscard]] tracing::Record answer(const std::string& name, const nlohmann::json& command);

 private:
  [[nodiscard]] const Roster::Entry& entry_in(const nlohmann::json& command) const;
  [[nodiscard]] Agent& living_agent_in(const nlohmann::json& command) const;
  [[nodiscard]] tracing::Record mind(const Roster::Entry& entry,
                                     const nlohmann::json& command) const;
  [[nodiscard]] tracing::Record messages(std::uint64_t agent, const std::string& partner) const;
  [[nodiscard]] tracing::Record query(Agent& agent, const std::string& formula);
  [[nodiscard]] tracing::Record answers_to(Agent& agent, const std::string& formula) const;
  [[nodiscard]] tracing::Record post(Agent& agent, const std::string& goal);
  [[nodiscard]] tracing::Record source(const std::string& name) const;

  inspect::RunController* controller_;
  Roster roster_;
  MessageLog messages_;
  std::uint64_t delivered_ = 0;  // Later letters are of a future that the run has gone back from.
};

}  // namespace conatus::engine::viewer
