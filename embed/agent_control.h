// What a host does to its agents, between steps or from a callback. The interfaces in C++ and in C
// only turn their own terms into the engine's. It throws Error.
#pragma once

#include <absl/functional/function_ref.h>

#include <span>
#include <string_view>

#include "conatus/frames.h"
#include "embed/prepared_term.h"
#include "embed/session.h"

namespace conatus::engine {

class AgentControl {
 public:
  explicit AgentControl(Session& session) : session_(&session), system_(&session.system()) {}

  [[nodiscard]] Agent& agent(std::string_view name) const;
  [[nodiscard]] Agent& agent(AgentId id) const;

  // Runs `work` for the system, with its limits and memory.
  void guard(absl::FunctionRef<void()> work);
  // The same, and it may use the agent, which then gets a turn.
  void visit(Agent& agent, absl::FunctionRef<void()> work);

  // These two are for inside guard(). The agent gets its own copy of the term.
  // Gives how many beliefs or goals it has changed.
  std::size_t change(Agent& agent, Change change, Term term, std::size_t keys);
  void send(std::string_view sender, Agent& receiver, std::string_view performative, Term content);

  std::size_t change_each(Change change, const PreparedTerm& literal,
                          std::span<const AgentId> agents, std::span<const double> numbers,
                          std::size_t keys);
  // `input(index)` gives the values of the first `inputs` variables. `answer` gets those of the
  // rest, which share nothing with the agent.
  void ask(Agent& agent, const PreparedTerm& formula, std::size_t inputs,
           absl::FunctionRef<Term(std::size_t)> input, std::size_t limit,
           absl::FunctionRef<void(std::span<const Term>)> answer);

 private:
  bool replace(Agent& agent, Fact fact, std::size_t keys);
  void require_own(const PreparedTerm& prepared) const;

  Session* session_;
  System* system_;
};

}  // namespace conatus::engine
