// What a host hands its agents every frame, and what it gets back. docs/games.md explains it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "conatus/value.h"

namespace conatus {

namespace engine {
class PreparedTerm;
}

// It is Context::agent_number(). No other agent of the run ever has it, and a snapshot keeps it.
enum class AgentId : std::uint64_t {};

// Each does what System's function of that name does.
enum class Change : std::uint8_t {
  add_belief,
  set_belief,
  remove_beliefs,
  add_percept,
  set_percept,
  remove_percepts,
  add_goal,
  drop_goal,
};

struct Update {
  AgentId agent;
  Change change;
  Value term;
  std::size_t keys = 0;  // For set_belief and set_percept.
};

// A literal or a formula that has been read once. It is for the system that made it.
class CONATUS_API Prepared {
 public:
  // In the order in which they first appear, without _.
  [[nodiscard]] const std::vector<std::string>& variables() const;

 private:
  friend class System;
  explicit Prepared(std::shared_ptr<const engine::PreparedTerm> term) : term_(std::move(term)) {}

  std::shared_ptr<const engine::PreparedTerm> term_;
};

// What the last step has left undone.
struct Lag {
  std::size_t agents = 0;   // That wait for a turn.
  double milliseconds = 0;  // On the system's clock: how long the first of them has waited.
};

struct Problem {
  enum class Severity : std::uint8_t { note, warning, error };

  Severity severity = Severity::error;
  // For a failed goal, what error(Kind) says, such as "no_applicable" or "over_limit". Otherwise
  // "condition" for an error that counted as false, "source" while loading, or "other".
  std::string kind;
  std::string agent;  // These two are empty if it has none.
  std::string file;
  std::uint32_t line = 0;  // These two count from 1.
  std::uint32_t column = 0;
  std::string message;
  std::string text;  // All of it, as the command would show it.
};

}  // namespace conatus
