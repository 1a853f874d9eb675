// What the page's Minds tab asks.
#pragma once

#include <deque>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tools/trace/tracer.h"
#include "tools/viewer/pilot.h"

namespace conatus::engine::viewer {

class MindCommands {
 public:
  explicit MindCommands(Pilot& pilot) : pilot_(&pilot) {}

  void note(const Message& message);
  // Throws Error.
  [[nodiscard]] cli::Record answer(const std::string& name, const nlohmann::json& command);

 private:
  struct Letter {
    Time time;
    std::string sender;
    std::string receiver;
    std::string performative;
    std::string content;
  };

  [[nodiscard]] cli::Record agents(const std::string& search) const;
  [[nodiscard]] cli::Record mind(Agent& agent, const nlohmann::json& command) const;
  [[nodiscard]] cli::Record messages(std::string_view agent, const std::string& partner) const;
  [[nodiscard]] cli::Record query(Agent& agent, const std::string& formula);
  [[nodiscard]] cli::Record source(const std::string& name) const;

  Pilot* pilot_;
  std::deque<Letter> letters_;  // The latest, of all agents.
};

// Its file and line, where it has them.
[[nodiscard]] cli::Record json_of(const syntax::Span& place);

}  // namespace conatus::engine::viewer
